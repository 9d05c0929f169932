#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "common/catalog/credits.h"
#include "common/search/copies.h"
#include "common/snapshot/row_filter.h"

namespace akin {

/// Which of the tracks whose files have gone to leave out.
enum class MissingFiles : std::uint8_t {
  none,
  noted,  ///< Those that a scan has found to be gone. A server need not have the music to tell.
  all,    ///< Those that are not there now.
};

/// What keeps an answer from being more of the same. A limit of 0 is none.
struct VarietyRules {
  bool keep_duplicates = false;
  std::size_t max_per_artist = 0;
  bool artist_limit_gives_way = false;  ///< When it would cut the answer short.
  std::size_t max_per_album = 0;
  bool exclude_seed_artist = false;
  bool exclude_seed_album = false;
  MissingFiles left_out = MissingFiles::none;
};

/// `filter` without the seeds' artists and albums, if `rules` leave those out.
RowFilter without_seed_groups(View& view, std::span<const Seed> seeds, const VarietyRules& rules,
                              RowFilter filter);

/// Applies the rules to one answer as it is built. Unknown artists are not one artist.
class Variety {
 public:
  /// Unless the rules keep duplicates, it admits no track that is such `kin` of one taken.
  Variety(View& view, const VarietyRules& rules, Kin kin = Kin::relatives)
      : view_(view), rules_(rules), kin_(kin) {}

  /// Whether the answer may take the track. If so, it counts as taken.
  bool admit(Row row);

  /// Counts a track as taken, whatever the rules say.
  void take(Row row);

  /// If nothing keeps the track out but a limit for each artist that gives way, how many tracks its
  /// artist has in the answer.
  std::optional<std::size_t> count_if_held_back(Row row);

 private:
  struct Credits {
    std::vector<std::string> artists;
    AlbumIdentity album;
    bool is_missing;
  };

  bool needs_credits() const;
  const Credits& credits_of(Row row);
  /// Its row or its group of copies, and then any others that it keeps out.
  std::vector<Row> covered_by(Row row) const;
  bool passes_all_but_artist(Row row);
  std::size_t count_by_its_artist(Row row);

  View& view_;
  VarietyRules rules_;
  Kin kin_;
  std::set<Row> taken_;  // Rows, or their groups of copies.
  std::map<Row, Credits> credits_;
  std::map<std::string, std::size_t> by_artist_;
  std::vector<const AlbumIdentity*> albums_;
};

}  // namespace akin
