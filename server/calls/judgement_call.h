#pragma once

#include "akin/v1/catalog.pb.h"
#include "server/calls/backend.h"

namespace akin {

v1::AddJudgementResponse add_judgement_call(Backend& backend,
                                            const v1::AddJudgementRequest& request);

v1::ListJudgementsResponse list_judgements_call(Backend& backend,
                                                const v1::ListJudgementsRequest& request);

}  // namespace akin
