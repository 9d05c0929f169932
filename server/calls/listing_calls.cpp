#include "server/calls/listing_calls.h"

#include "common/core/parallel.h"
#include "common/search/duplicates.h"
#include "common/search/similar.h"
#include "common/search/versions.h"
#include "common/snapshot/snapshot.h"
#include "server/calls/match_list.h"
#include "server/messages/arguments.h"
#include "server/messages/filters.h"
#include "server/messages/track_message.h"

namespace akin {
namespace {

// These keep a page to a second or two of work, and usually within gRPC's default message size.
constexpr std::size_t tracks_per_page = 2000;
constexpr std::size_t sound_seeds_per_page = 200;
constexpr std::size_t version_seeds_per_page = 20;

}  // namespace

v1::ListNeighborsResponse list_neighbors_call(Backend& backend,
                                              const v1::ListNeighborsRequest& request) {
  if (!v1::ListNeighborsRequest::By_IsValid(request.by())) {
    throw Error(Error::Kind::invalid_argument, "by: give SOUND or VERSION");
  }
  const bool by_version = request.by() == v1::ListNeighborsRequest::VERSION;
  SimilarOptions options{.count = count_field("k", request.k(), default_k),
                         .refine = !request.no_refine(),
                         .variety = to_rules(request.variety())};
  const std::size_t page_size = std::min(
      tracks_per_page / options.count, by_version ? version_seeds_per_page : sound_seeds_per_page);
  v1::ListNeighborsResponse response;
  const std::vector<Row> rows = backend.read([&](View& view) {
    response.set_model_id(view.snapshot.model_id());
    options.filter = to_filter(view, request.filter());
    return list_rows(view.catalog, row_after(request.page_token()), page_size);
  });

  std::vector<v1::Neighbors> page(rows.size());
  parallel_for(rows.size(), [&](std::size_t i) {
    page[i] = backend.read([&](View& view) {
      if (view.snapshot.model_id() != response.model_id()) {
        throw Error(Error::Kind::unavailable, "the model was refitted midway: ask again");
      }
      v1::Neighbors neighbors;
      if (!has_row(view.catalog, rows[i])) return neighbors;
      const Seed seed = track_seed(view, rows[i]);
      *neighbors.mutable_seed() = backend.listed(to_message(seed.track));
      if (by_version ? !seed.music : !seed.point) return neighbors;
      *neighbors.mutable_matches() = list_matches(
          backend, view.catalog,
          by_version ? find_versions(view, seed, {options.count, options.filter, options.variety})
                     : find_similar(view, {&seed, 1}, options));
      return neighbors;
    });
  });
  for (v1::Neighbors& neighbors : page) {
    if (neighbors.has_seed()) *response.add_neighbors() = std::move(neighbors);
  }
  if (rows.size() == page_size) response.set_next_page_token(std::to_string(rows.back()));
  return response;
}

v1::ListDuplicatesResponse list_duplicates_call(Backend& backend,
                                                const v1::ListDuplicatesRequest& request) {
  const Row after = row_after(request.page_token());
  return backend.read([&](View& view) {
    const RowFilter filter = to_filter(view, request.filter());
    const auto& groups = view.snapshot.copy_groups(view.catalog).groups();
    v1::ListDuplicatesResponse response;
    std::size_t listed = 0;
    for (auto group = groups.upper_bound(after); group != groups.end(); ++group) {
      const auto& [leader, rows] = *group;
      if (std::ranges::none_of(rows, std::cref(filter))) continue;
      const std::vector<Copy> copies = rank_copies(view.catalog, rows);
      if (copies.size() < 2) continue;
      v1::DuplicateGroup& message = *response.add_groups();
      for (const Copy& copy : copies) {
        (*message.add_tracks() = backend.listed(to_message(copy.track))).set_partial(copy.partial);
      }
      listed += rows.size();
      if (listed >= tracks_per_page) {
        response.set_next_page_token(std::to_string(leader));
        break;
      }
    }
    return response;
  });
}

}  // namespace akin
