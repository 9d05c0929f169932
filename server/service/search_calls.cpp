#include "server/service/search_calls.h"

#include "common/core/parallel.h"
#include "common/search/similar.h"
#include "common/search/snapshot.h"
#include "server/service/arguments.h"
#include "server/service/messages.h"
#include "server/service/seeds.h"

namespace akin {
namespace {

constexpr std::size_t default_k = 10;

/// Keeps a page of neighbours under a second of work, and within gRPC's default message size.
constexpr std::size_t matches_per_page = 2000;
constexpr std::size_t seeds_per_page = 200;

using Matches = google::protobuf::RepeatedPtrField<v1::Match>;

v1::Passage to_message(const Passage& passage) {
  v1::Passage message;
  message.set_seed_start_seconds(rounded(passage.seed_start_seconds));
  message.set_start_seconds(rounded(passage.start_seconds));
  message.set_length_seconds(rounded(passage.length_seconds));
  message.set_semitones(passage.semitones);
  message.set_tempo_ratio(rounded(passage.tempo_ratio));
  return message;
}

Matches to_messages(Catalog& catalog, const std::vector<Match>& matches) {
  Matches messages;
  for (const Match& match : matches) {
    v1::Match& message = *messages.Add();
    *message.mutable_track() = akin::to_message(read_track(catalog, match.row));
    message.set_score(match.score);
    for (const Passage& passage : match.passages) *message.add_passages() = to_message(passage);
  }
  return messages;
}

}  // namespace

v1::FindSimilarResponse find_similar_call(Backend& backend, const v1::FindSimilarRequest& request) {
  const SimilarOptions options{count_field("k", request.k(), default_k), !request.no_refine()};
  if (request.seeds_size() != 1) {
    throw Error(Error::Kind::invalid_argument, "seeds: give exactly one");
  }
  const PreparedSeed seed(backend, request.seeds(0), "seeds[0]");
  return backend.searcher.read([&](View& view) {
    v1::FindSimilarResponse response;
    response.set_model_id(view.snapshot.model_id());
    *response.mutable_matches() =
        to_messages(view.catalog, find_similar(view, seed.in(view), options));
    return response;
  });
}

v1::ListNeighborsResponse list_neighbors_call(Backend& backend,
                                              const v1::ListNeighborsRequest& request) {
  const SimilarOptions options{count_field("k", request.k(), default_k), !request.no_refine()};
  const std::size_t page_size = std::min(matches_per_page / options.count, seeds_per_page);
  v1::ListNeighborsResponse response;
  const std::vector<Row> rows = backend.searcher.read([&](View& view) {
    response.set_model_id(view.snapshot.model_id());
    return list_rows(view.catalog, row_after(request.page_token()), page_size);
  });

  std::vector<v1::Neighbors> page(rows.size());
  parallel_for(rows.size(), [&](std::size_t i) {
    page[i] = backend.searcher.read([&](View& view) {
      v1::Neighbors neighbors;
      if (!has_row(view.catalog, rows[i])) return neighbors;
      *neighbors.mutable_seed() = to_message(read_track(view.catalog, rows[i]));
      *neighbors.mutable_matches() =
          to_messages(view.catalog, find_similar(view, track_seed(view, rows[i]), options));
      return neighbors;
    });
  });
  for (v1::Neighbors& neighbors : page) {
    if (neighbors.has_seed()) *response.add_neighbors() = std::move(neighbors);
  }
  if (rows.size() == page_size) response.set_next_page_token(std::to_string(rows.back()));
  return response;
}

}  // namespace akin
