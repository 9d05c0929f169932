#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "common/search/copies.h"
#include "common/snapshot/row_filter.h"

namespace akin {

/// What keeps an answer from being more of the same. A limit of 0 is none.
struct VarietyRules {
  bool keep_duplicates = false;
  std::size_t max_per_artist = 0;
  std::size_t max_per_album = 0;
  bool exclude_seed_artist = false;
  bool exclude_seed_album = false;
  bool exclude_missing_files = false;
};

/// `filter` without the seeds' artists and albums, if `rules` leave those out.
RowFilter without_relatives(View& view, std::span<const Seed> seeds, const VarietyRules& rules,
                            RowFilter filter);

/// Applies the rules to one answer as it is built. Unknown artists are not one artist, and albums
/// are one only if they share an artist or a folder as well as a name.
class Variety {
 public:
  /// Unless the rules keep duplicates, it admits no track that is such `kin` of one taken.
  Variety(View& view, const VarietyRules& rules, Kin kin = Kin::relatives)
      : view_(view), rules_(rules), kin_(kin) {}

  /// Whether the answer may take the track. If so, it counts as taken.
  bool admit(Row row);

 private:
  bool is_within_limits(const Track& track);

  View& view_;
  VarietyRules rules_;
  Kin kin_;
  std::set<Row> taken_;  // Rows, or their groups of copies.
  std::map<std::string, std::size_t> by_artist_;
  std::map<std::string, std::vector<Track>> by_album_name_;
};

}  // namespace akin
