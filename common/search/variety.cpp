#include "common/search/variety.h"

#include <algorithm>

#include "common/core/folding.h"
#include "common/snapshot/snapshot.h"

namespace akin {
namespace {

std::vector<std::string> artists_of(const Track& track) {
  return split_values("artist", track.value("artist"));
}

/// For two tracks whose albums have one name.
bool is_same_album(const Track& a, const Track& b) {
  return folded(a.value("artist")) == folded(b.value("artist")) ||
         (a.path.has_parent_path() && a.path.parent_path() == b.path.parent_path());
}

bool is_missing(const Track& track) {
  std::error_code unreadable;
  return !track.is_upload && !std::filesystem::exists(track.path, unreadable);
}

}  // namespace

RowFilter without_relatives(View& view, std::span<const Seed> seeds, const VarietyRules& rules,
                            RowFilter filter) {
  for (const Seed& seed : seeds) {
    if (rules.exclude_seed_artist) {
      filter.exclude(find_by_condition(view.catalog, HasValue{"artist", artists_of(seed.track)}));
    }
    if (rules.exclude_seed_album) {
      std::vector<Row> rows =
          find_by_condition(view.catalog, HasValue{"album", {seed.track.value("album")}});
      std::erase_if(
          rows, [&](Row row) { return !is_same_album(seed.track, read_track(view.catalog, row)); });
      filter.exclude(rows);
    }
  }
  return filter;
}

bool Variety::admit(Row row) {
  std::vector<Row> covered = {row};
  if (!rules_.keep_duplicates) {
    covered = view_.snapshot.copy_groups(view_.catalog).groups_near(row);
    if (kin_ == Kin::copies) covered.resize(1);
  }
  if (taken_.contains(covered.front())) return false;
  const bool needs_track =
      rules_.max_per_artist > 0 || rules_.max_per_album > 0 || rules_.exclude_missing_files;
  if (needs_track) {
    Track track = read_track(view_.catalog, row);
    if (!is_within_limits(track) || (rules_.exclude_missing_files && is_missing(track)))
      return false;
    for (const std::string& artist : artists_of(track)) ++by_artist_[artist];
    if (const std::string album = folded(track.value("album")); !album.empty()) {
      by_album_name_[album].push_back(std::move(track));
    }
  }
  taken_.insert_range(covered);
  return true;
}

bool Variety::is_within_limits(const Track& track) {
  const auto is_full = [](std::size_t count, std::size_t limit) {
    return limit > 0 && count >= limit;
  };
  const auto has_had_enough = [&](const std::string& artist) {
    return is_full(by_artist_[artist], rules_.max_per_artist);
  };
  const auto from_its_album = [&](const Track& other) { return is_same_album(track, other); };
  return std::ranges::none_of(artists_of(track), has_had_enough) &&
         !is_full(
             std::ranges::count_if(by_album_name_[folded(track.value("album"))], from_its_album),
             rules_.max_per_album);
}

}  // namespace akin
