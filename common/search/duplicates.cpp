#include "common/search/duplicates.h"

#include <algorithm>
#include <set>
#include <tuple>

#include "common/catalog/fingerprints.h"
#include "common/match/recording.h"
#include "common/snapshot/snapshot.h"

namespace akin {
namespace {

/// How many candidates are checked from each source. The checks go on past this for as long as
/// they find copies, up to the limit; a larger group is joined up through its other members.
constexpr std::size_t min_checked = 4;
constexpr std::size_t max_checked = copy_depth;

/// Copies that share this much of the longer are whole, so that no track can be a whole copy of
/// two different songs.
constexpr double whole_share = 0.6;

/// A track this long may be a mix or an album side, whose songs are not copies of each other.
constexpr double min_mix_seconds = 15 * 60;

/// Encoders' padding and the length of a slice explain a smaller difference in length.
constexpr double tolerated_shortfall_seconds = 2;

std::optional<CopyLink> link_to(Catalog& catalog, const Seed& seed, Row other) {
  const std::optional<Harmony> harmony = read_harmony(catalog, other);
  if (!seed.music || !harmony) return std::nullopt;
  const std::optional<Overlap> overlap = same_recording(seed.music->harmony, *harmony);
  if (!overlap) return std::nullopt;
  const double longer =
      overlap->length_seconds + std::max(overlap->a_only_seconds, overlap->b_only_seconds);
  CopyLink link{seed.track.row, other, overlap->length_seconds < whole_share * longer};
  if (link.partial && longer > min_mix_seconds) return std::nullopt;
  if (overlap->a_only_seconds > overlap->b_only_seconds) std::swap(link.shorter, link.longer);
  return link;
}

/// Checks `candidates`, best first, and adds what it finds to `links`.
void check(View& view, const Seed& seed, std::span<const Row> candidates, std::set<Row>& checked,
           std::vector<CopyLink>& links) {
  std::size_t misses = 0;
  for (const Row row : candidates) {
    if (checked.insert(row).second) {
      if (const std::optional<CopyLink> link = link_to(view.catalog, seed, row))
        links.push_back(*link);
    }
    const auto involves_row = [&](const CopyLink& link) {
      return link.shorter == row || link.longer == row;
    };
    if (std::ranges::none_of(links, involves_row) && ++misses == min_checked) return;
  }
}

RowFilter all_but(const Seed& seed) {
  RowFilter filter;
  filter.exclude({&seed.track.row, 1});
  return filter;
}

std::vector<Row> nearest_by_sound(View& view, const Seed& seed) {
  std::vector<Row> rows;
  if (!seed.point) return rows;
  for (const Neighbor& near : view.snapshot.nearest(*seed.point, max_checked, all_but(seed))) {
    rows.push_back(near.row);
  }
  return rows;
}

std::vector<Row> nearest_by_passages(View& view, const Seed& seed) {
  const PassageQueries queries = copy_queries(seed.required_music());
  std::vector<Row> rows;
  for (const Candidate& candidate :
       vote(queries,
            view.snapshot.nearest_passages(view.catalog, queries, all_but(seed), Sought::copies),
            max_checked)) {
    rows.push_back(candidate.track);
  }
  return rows;
}

bool is_lossless(std::string_view codec) {
  constexpr std::string_view names[] = {"alac",   "ape",     "flac",       "mlp",
                                        "mp4als", "shorten", "tak",        "truehd",
                                        "tta",    "wavpack", "wmalossless"};
  return std::ranges::count(names, codec) > 0 || codec.starts_with("dsd_") ||
         (codec.starts_with("pcm_") && !codec.ends_with("law") && !codec.ends_with("8"));
}

}  // namespace

std::vector<CopyLink> find_copy_links(View& view, const Seed& seed) {
  std::set<Row> checked = {seed.track.row};
  std::vector<CopyLink> links;
  for (const Row row : find_by_audio(view.catalog, seed.track.audio_hash)) {
    if (checked.insert(row).second && links.size() < max_checked)
      links.push_back({row, seed.track.row});
  }
  if (view.snapshot.has_passage_index() && seed.music) {
    check(view, seed, nearest_by_passages(view, seed), checked, links);
  }
  check(view, seed, nearest_by_sound(view, seed), checked, links);
  return links;
}

std::vector<Row> copies_of(View& view, const Seed& seed) {
  std::vector<Row> found = find_by_audio(view.catalog, seed.track.audio_hash);
  if (seed.track.row == 0 || seed.track.row > last_linked_row(view.catalog)) {
    std::set<Row> checked;
    std::vector<CopyLink> links;
    check(view, seed, nearest_by_sound(view, seed), checked, links);
    for (const CopyLink& link : links) {
      found.push_back(link.shorter == seed.track.row ? link.longer : link.shorter);
    }
  }
  std::set<Row> copies;
  for (const Row row : found) {
    if (copies.contains(row)) continue;
    const std::vector<Row> group = view.snapshot.copy_groups(view.catalog).copies_of(row);
    copies.insert(group.begin(), group.end());
  }
  return {copies.begin(), copies.end()};
}

std::vector<Copy> rank_copies(Catalog& catalog, std::span<const Row> group) {
  // Silence at the ends is no part of a recording. Of an excerpt, only the file's length is known.
  std::vector<Copy> copies;
  std::vector<double> lengths;
  std::set<std::pair<std::filesystem::path, int>> places;
  for (const Row row : group) {
    const Track track = read_track(catalog, row);
    // A file that has two ids must not pass for a spare copy of itself.
    if (!track.path.empty() && !places.emplace(track.path, track.cue_number).second) continue;
    copies.push_back({track});
    const auto harmony = catalog.settings().excerpt ? std::nullopt : read_harmony(catalog, row);
    lengths.push_back(harmony ? harmony->chroma.rows() * slice_seconds : track.duration_seconds);
  }
  const double longest = *std::ranges::max_element(lengths);
  for (std::size_t i = 0; i < copies.size(); ++i) {
    copies[i].partial = lengths[i] < longest - tolerated_shortfall_seconds;
  }
  std::ranges::stable_sort(copies, {}, [](const Copy& copy) {
    return std::tuple(copy.track.damaged, copy.partial, !is_lossless(copy.track.codec),
                      -copy.track.bit_rate);
  });
  return copies;
}

}  // namespace akin
