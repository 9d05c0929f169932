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

v1::DuplicateGroup group_message(const DuplicateGroup& group) {
  v1::DuplicateGroup message;
  for (const auto& [track, partial, extra] : group) {
    v1::Track& listed = *message.add_tracks() = to_message(track);
    listed.set_partial(partial);
    listed.set_extra(extra);
  }
  return message;
}

}  // namespace

v1::ListNeighborsResponse list_neighbors_call(Backend& backend,
                                              const v1::ListNeighborsRequest& request) {
  require(v1::ListNeighborsRequest::By_IsValid(request.by()), "by", "give SOUND or VERSION");
  const bool by_version = request.by() == v1::ListNeighborsRequest::VERSION;
  SimilarOptions options{.count = count_field("k", request.k(), default_k),
                         .refine = !request.no_refine(),
                         .variety = to_rules(request.variety())};
  if (!by_version) options.variety.left_out = MissingFiles::noted;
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
      const Seed seed =
          track_seed(view, rows[i],
                     by_version || options.refine ? SeedDepth::with_music : SeedDepth::sound_only);
      *neighbors.mutable_seed() = backend.listed(to_message(seed.track));
      if (by_version ? !seed.music : !seed.point) return neighbors;
      *neighbors.mutable_matches() = list_matches(
          backend, view,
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
    const CopyGroups& groups = view.snapshot.copy_groups(view.catalog);
    const std::map<Row, std::vector<Row>> families = groups.families();
    const auto passes = [&](const Duplicate& duplicate) { return filter(duplicate.track.row); };
    v1::ListDuplicatesResponse response;
    std::size_t listed = 0;
    for (const auto& [leader, rows] :
         std::ranges::subrange(families.upper_bound(after), families.end())) {
      if (std::ranges::none_of(rows, std::cref(filter))) continue;
      backend.caller.throw_if_given_up();
      for (const DuplicateGroup& group : group_duplicates(view.catalog, groups, rows)) {
        if (std::ranges::any_of(group, passes))
          *response.add_groups() = backend.listed(group_message(group));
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
