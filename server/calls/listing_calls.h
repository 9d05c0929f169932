#pragma once

#include "akin/v1/search.pb.h"
#include "server/calls/backend.h"

// The calls that cover every track, a page at a time.

namespace akin {

v1::ListNeighborsResponse list_neighbors_call(Backend& backend,
                                              const v1::ListNeighborsRequest& request);
v1::ListDuplicatesResponse list_duplicates_call(Backend& backend,
                                                const v1::ListDuplicatesRequest& request);

}  // namespace akin
