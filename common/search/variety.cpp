#include "common/search/variety.h"

#include <algorithm>
#include <utility>

#include "common/core/folding.h"
#include "common/search/groups.h"
#include "common/snapshot/snapshot.h"

namespace akin {
namespace {

bool is_missing(const Track& track) {
  std::error_code unreadable;
  return !track.is_upload && !std::filesystem::exists(track.path, unreadable);
}

}  // namespace

RowFilter without_seed_groups(View& view, std::span<const Seed> seeds, const VarietyRules& rules,
                              RowFilter filter) {
  for (const Seed& seed : seeds) {
    if (rules.exclude_seed_artist)
      filter.exclude(find_by_condition(view.catalog, HasValue{"artist", artists_of(seed.track)}));
    if (rules.exclude_seed_album) filter.exclude(list_album_of(view.catalog, seed.track));
  }
  return filter;
}

bool Variety::admit(Row row) {
  if (!passes_all_but_artist(row)) return false;
  if (rules_.max_per_artist > 0 && count_by_its_artist(row) >= rules_.max_per_artist) return false;
  take(row);
  return true;
}

void Variety::take(Row row) {
  taken_.insert_range(covered_by(row));
  if (!needs_credits()) return;
  const Credits& credits = credits_of(row);
  for (const std::string& artist : credits.artists) ++by_artist_[artist];
  albums_.push_back(&credits.album);
}

std::optional<std::size_t> Variety::count_if_held_back(Row row) {
  if (!rules_.artist_limit_gives_way || !passes_all_but_artist(row)) return std::nullopt;
  return count_by_its_artist(row);
}

bool Variety::needs_credits() const {
  return rules_.max_per_artist > 0 || rules_.max_per_album > 0 ||
         rules_.left_out == MissingFiles::all;
}

const Variety::Credits& Variety::credits_of(Row row) {
  if (const auto known = credits_.find(row); known != credits_.end()) return known->second;
  const Track track = read_track(view_.catalog, row);
  Credits credits{artists_of(track), AlbumIdentity(track),
                  rules_.left_out == MissingFiles::all && is_missing(track)};
  for (std::string& artist : credits.artists) artist = name_key(artist);
  return credits_.emplace(row, std::move(credits)).first->second;
}

std::vector<Row> Variety::covered_by(Row row) const {
  if (rules_.keep_duplicates) return {row};
  std::vector<Row> groups = view_.snapshot.copy_groups(view_.catalog).groups_near(row);
  if (kin_ == Kin::copies) groups.resize(1);
  return groups;
}

bool Variety::passes_all_but_artist(Row row) {
  if (taken_.contains(covered_by(row).front())) return false;
  if (rules_.left_out == MissingFiles::noted && view_.snapshot.is_noted_missing(view_.catalog, row))
    return false;
  if (!needs_credits()) return true;
  const Credits& credits = credits_of(row);
  const auto is_its_album = [&](const AlbumIdentity* album) {
    return album->is_same_as(credits.album);
  };
  return !credits.is_missing &&
         (rules_.max_per_album == 0 ||
          std::cmp_less(std::ranges::count_if(albums_, is_its_album), rules_.max_per_album));
}

std::size_t Variety::count_by_its_artist(Row row) {
  std::size_t most = 0;
  for (const std::string& artist : credits_of(row).artists)
    most = std::max(most, by_artist_[artist]);
  return most;
}

}  // namespace akin
