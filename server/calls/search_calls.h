#pragma once

#include "akin/v1/search.pb.h"
#include "server/calls/backend.h"

// The calls that start from seeds.

namespace akin {

v1::FindSimilarResponse find_similar_call(Backend& backend, const v1::FindSimilarRequest& request);
v1::FindSimilarBatchResponse find_similar_batch_call(Backend& backend,
                                                     const v1::FindSimilarBatchRequest& request);
v1::FindVersionsResponse find_versions_call(Backend& backend,
                                            const v1::FindVersionsRequest& request);
v1::MakePlaylistResponse make_playlist_call(Backend& backend,
                                            const v1::MakePlaylistRequest& request);

}  // namespace akin
