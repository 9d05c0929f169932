#include "server/calls/map_call.h"

#include "common/catalog/fingerprints.h"
#include "common/model/plane.h"
#include "common/snapshot/snapshot.h"
#include "server/calls/seeds.h"
#include "server/messages/arguments.h"
#include "server/messages/track_message.h"

namespace akin {
namespace {

constexpr int default_sample_size = 5000;
constexpr int max_sample_size = 20'000;

/// Plenty for two components. It is fixed, so that a track's place is the same in any sample.
constexpr std::size_t fitted_tracks = 2000;

Plane fit_plane(View& view) {
  Matrix vectors(0, view.snapshot.model().dimensions());
  for (const Row row : sample_rows(view.catalog, fitted_tracks)) {
    vectors.append(view.snapshot.point_of(row).vector);
  }
  return Plane(vectors);
}

v1::MapPoint to_point(const Track& track, const Point& point, const Plane& plane) {
  const auto [x, y] = plane.place(point.vector);
  v1::MapPoint message;
  message.set_id(track.id);
  message.set_x(rounded(x));
  message.set_y(rounded(y));
  message.set_genre(track.value("genre"));
  return message;
}

}  // namespace

v1::GetMapResponse get_map_call(Backend& backend, const v1::GetMapRequest& request) {
  const std::size_t size =
      count_field("sample_size", request.sample_size(), default_sample_size, max_sample_size);
  const PreparedSeeds seeds(backend, request.seeds(), "seeds", 0, max_results);
  return backend.read([&](View& view) {
    const Plane plane = fit_plane(view);
    v1::GetMapResponse response;
    response.set_model_id(view.snapshot.model_id());
    response.set_tracks(count_tracks(view.catalog));
    for (const PreparedSeed& prepared : seeds.each()) {
      const Seed seed = prepared.one_in(view, SeedDepth::sound_only);
      *response.add_seeds() = backend.listed(to_point(seed.track, seed.required_point(), plane));
    }
    for (const Row row : sample_rows(view.catalog, size)) {
      *response.add_sample() = backend.listed(
          to_point(read_track(view.catalog, row), view.snapshot.point_of(row), plane));
    }
    for (const float share : plane.explained_variance()) response.add_explained_variance(share);
    return response;
  });
}

}  // namespace akin
