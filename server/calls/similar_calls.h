#pragma once

#include "akin/v1/search.pb.h"
#include "server/calls/backend.h"

namespace akin {

v1::FindSimilarResponse find_similar_call(Backend& backend, const v1::FindSimilarRequest& request);
v1::FindSimilarBatchResponse find_similar_batch_call(Backend& backend,
                                                     const v1::FindSimilarBatchRequest& request);

}  // namespace akin
