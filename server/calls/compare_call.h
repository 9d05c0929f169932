#pragma once

#include "akin/v1/compare.pb.h"
#include "server/calls/backend.h"

namespace akin {

v1::CompareResponse compare_call(Backend& backend, const v1::CompareRequest& request);

/// The same, for two seeds of audio where there is no catalogue.
v1::CompareResponse compare_without_catalog(WorkerPool& workers, const v1::CompareRequest& request);

}  // namespace akin
