#include "common/search/playlist.h"

#include <algorithm>
#include <cmath>

#include "common/dsp/kernels.h"
#include "common/search/copies.h"
#include "common/search/ranking.h"
#include "common/snapshot/snapshot.h"

namespace akin {
namespace {

/// The seed's own track, if the list may have it.
std::vector<Row> admit_seed(View& view, const Seed& seed, const RowFilter& filter,
                            Variety& variety) {
  for (const Row row :
       seed.track.row != 0 ? std::vector{seed.track.row} : kin_of(view, seed, Kin::copies)) {
    if (filter(row) && variety.admit(row)) return {row};
  }
  return {};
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
  Point point{from.vector, std::lerp(from.offset, to.offset, share)};
  scale(point.vector, 1 - share);
  add_scaled(point.vector, to.vector, share);
  const float wanted = std::lerp(length_of(from.vector), length_of(to.vector), share);
  if (const float length = length_of(point.vector); length > 0)
    scale(point.vector, wanted / length);
  return point;
}

}  // namespace

std::vector<Row> make_radio(View& view, std::span<const Seed> seeds,
                            const SimilarOptions& options) {
  Variety variety(view, options.variety);
  std::vector<Row> rows = admit_seed(view, seeds.front(), options.filter, variety);
  const std::size_t opening = rows.size();
  SimilarOptions rest = options;
  rest.count -= opening;
  for (const Match& match : find_similar(view, seeds, rest, variety)) rows.push_back(match.row);
  order_smoothly(view.snapshot, seeds.front().required_point(), std::span(rows).subspan(opening));
  return rows;
}

std::vector<Row> make_path(View& view, const Seed& from, const Seed& to,
                           const SimilarOptions& options) {
  Variety variety(view, options.variety);
  std::vector<Row> rows = admit_seed(view, from, options.filter, variety);
  const std::vector<Row> ending = rows.size() < options.count
                                      ? admit_seed(view, to, options.filter, variety)
                                      : std::vector<Row>{};
  const RowFilter filter = without_seeds(view, std::array{from, to}, options);

  const std::size_t steps = options.count - rows.size() - ending.size();
  for (std::size_t step = 1; step <= steps; ++step) {
    const Seed waypoint{
        .point = between(from.required_point(), to.required_point(), step / (steps + 1.0F))};
    Ranking ranking(view, waypoint, filter, {.avoided = options.avoided});
    const std::optional<Match> match = ranking.next_admitted(variety);
    if (!match) break;
    rows.push_back(match->row);
  }
  rows.append_range(ending);
  return rows;
}

}  // namespace akin
