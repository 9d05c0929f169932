#include "server/calls/judgement_call.h"

#include "common/catalog/learning.h"
#include "server/messages/arguments.h"

namespace akin {

v1::AddJudgementResponse add_judgement_call(Backend& backend,
                                            const v1::AddJudgementRequest& request) {
  if (!request.has_similar() && !request.withdraw()) {
    throw Error(Error::Kind::invalid_argument, "similar: give true or false");
  }
  return backend.write([&](Catalog& catalog) {
    const Row a = require_track(catalog, "a", request.a());
    const Row b = require_track(catalog, "b", request.b());
    if (a == b) throw Error(Error::Kind::invalid_argument, "b: give a different track from a");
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

}  // namespace akin
