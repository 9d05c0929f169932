#include "common/search/playlist.h"

#include <algorithm>
#include <cmath>

#include "common/core/error.h"
#include "common/dsp/kernels.h"
#include "common/search/copies.h"
#include "common/search/ranking.h"
#include "common/snapshot/snapshot.h"

namespace akin {
namespace {

/// Its track or its audio's copies, or a group's tracks, with the one that stands for it best
/// first.
std::vector<Row> own_tracks(View& view, const Seed& seed) {
  if (seed.track.row != 0) return {seed.track.row};
  return seed.members.empty() ? kin_of(view, seed, Kin::copies) : seed.members;
}

void order_smoothly(const Snapshot& snapshot, Point last, std::span<Row> rows) {
  for (; !rows.empty(); rows = rows.subspan(1)) {
    const auto closest =
        std::ranges::max_element(rows, {}, [&](Row row) { return snapshot.affinity(last, row); });
    std::iter_swap(rows.begin(), closest);
    last = snapshot.point_of(rows.front());
  }
}

float length_of(const std::vector<float>& vector) { return std::sqrt(dot(vector, vector)); }

/// A straight line would pass near the origin, which is close to nothing, so the length is kept up.
Point between(const Point& from, const Point& to, float share) {
  Point point = blend(from, to, share);
  const float wanted = std::lerp(length_of(from.vector), length_of(to.vector), share);
  if (const float length = length_of(point.vector); length > 0)
    scale(point.vector, wanted / length);
  return point;
}

void extend_by_mixing(View& view, std::span<const Seed> seeds, const SimilarOptions& options,
                      const Mixing& mixing, Variety& variety, std::vector<Row>& rows) {
  const RowFilter filter = without_seeds(view, seeds, options);
  for (Turns turns(seeds); rows.size() < options.count;) {
    const RowFilter reachable =
        within_reach(view, filter, mixing,
                     rows.empty() ? seeds.front().track : read_track(view.catalog, rows.back()));
    const std::optional<Match> match =
        Ranking(view, seeds[turns.next().value()], reachable, {.avoided = options.avoided})
            .next_admitted(variety);
    if (!match) return;
    rows.push_back(match->row);
  }
}

}  // namespace

std::vector<Row> make_radio(View& view, std::span<const Seed> seeds, const SimilarOptions& options,
                            const Mixing& mixing) {
  if (seeds.empty()) return {};
  Variety variety(view, options.variety);
  std::vector<Row> rows;
  for (const Row row : own_tracks(view, seeds.front())) {
    if (rows.empty() && options.filter(row) && variety.admit(row)) rows.push_back(row);
  }
  if (mixing.is_wanted()) {
    extend_by_mixing(view, seeds, options, mixing, variety, rows);
    return rows;
  }
  const std::size_t opening = rows.size();
  SimilarTracks tracks(view, seeds, options);
  for (std::optional<Match> match; rows.size() < options.count && (match = tracks.next(variety));)
    rows.push_back(match->row);
  order_smoothly(view.snapshot, seeds.front().required_point(), std::span(rows).subspan(opening));
  return rows;
}

std::optional<Row> find_own_track(View& view, const Seed& seed) {
  const std::vector<Row> rows = own_tracks(view, seed);
  return rows.empty() ? std::nullopt : std::optional(rows.front());
}

std::vector<Row> make_path(View& view, const Seed& from, const Seed& to,
                           const SimilarOptions& options, const Mixing& mixing) {
  Variety variety(view, options.variety);
  std::vector<Row> rows;
  const std::optional<Row> start = find_own_track(view, from);
  const std::optional<Row> end = find_own_track(view, to);
  if (start) variety.take(rows.emplace_back(*start));
  if (end) variety.take(*end);
  const RowFilter filter = without_seeds(view, std::array{from, to}, options);
  const auto latest = [&] {
    return rows.empty() ? from.track : read_track(view.catalog, rows.back());
  };
  const Track goal = end ? read_track(view.catalog, *end) : to.track;

  const std::size_t steps = options.count - rows.size() - (end ? 1 : 0);
  for (std::size_t step = 1; step <= steps; ++step) {
    const Seed waypoint{
        .point = between(from.required_point(), to.required_point(), step / (steps + 1.0F))};
    const RowFilter reachable = within_reach(view, within_reach(view, filter, mixing, latest()),
                                             mixing, goal, steps + 1 - step);
    const std::optional<Match> match =
        Ranking(view, waypoint, reachable, {.avoided = options.avoided}).next_admitted(variety);
    if (!match) break;
    rows.push_back(match->row);
  }
  if (!end) return rows;
  if (!within_reach(view, {}, mixing, latest())(*end)) {
    throw Error(Error::Kind::conflict,
                "found no way between those two by such small changes of key and tempo: ask for "
                "more tracks, or allow larger steps");
  }
  rows.push_back(*end);
  return rows;
}

}  // namespace akin
