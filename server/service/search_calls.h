#pragma once

#include "akin/v1/search.pb.h"
#include "server/service/backend.h"

namespace akin {

v1::FindSimilarResponse find_similar_call(Backend& backend, const v1::FindSimilarRequest& request);
v1::ListNeighborsResponse list_neighbors_call(Backend& backend,
                                              const v1::ListNeighborsRequest& request);

}  // namespace akin
