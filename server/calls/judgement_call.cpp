#include "server/calls/judgement_call.h"

#include <ranges>

#include "common/catalog/learning.h"
#include "common/catalog/tracks.h"
#include "server/messages/arguments.h"

namespace akin {

v1::AddJudgementResponse add_judgement_call(Backend& backend,
                                            const v1::AddJudgementRequest& request) {
  require(request.has_similar() || request.withdraw(), "similar", "give true or false");
  return backend.write([&](Catalog& catalog) {
    const Row a = require_track(catalog, "a", request.a());
    const Row b = require_track(catalog, "b", request.b());
    require(a != b, "b", "give a different track from a");
    if (request.withdraw()) {
      withdraw_judgement(catalog, a, b);
    } else {
      write_judgement(catalog, {a, b, request.similar()});
    }
    v1::AddJudgementResponse response;
    response.set_judgements(count_judgements(catalog));
    return response;
  });
}

v1::ListJudgementsResponse list_judgements_call(Backend& backend,
                                                const v1::ListJudgementsRequest& request) {
  constexpr std::size_t page_size = 10'000;
  const std::size_t start = row_after(request.page_token());
  return backend.searcher.read_catalog([&](Catalog& catalog) {
    std::vector<Judgement> judgements;
    if (request.track_id().empty()) {
      judgements = list_judgements(catalog);
    } else {
      const Row row = require_track(catalog, "track_id", request.track_id());
      for (const auto& [other, similar] : read_judgements_of(catalog, row).judged_similar)
        judgements.push_back({row, other, similar});
    }
    v1::ListJudgementsResponse response;
    for (const auto& [a, b, similar] :
         judgements | std::views::drop(start) | std::views::take(page_size)) {
      v1::ListJudgementsResponse::Judgement& listed = *response.add_judgements();
      listed.set_a(read_track(catalog, a).id);
      listed.set_b(read_track(catalog, b).id);
      listed.set_similar(similar);
    }
    if (start + page_size < judgements.size())
      response.set_next_page_token(std::to_string(start + page_size));
    return response;
  });
}

}  // namespace akin
