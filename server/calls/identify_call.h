#pragma once

#include <filesystem>

#include "akin/v1/identify.pb.h"
#include "server/calls/backend.h"

namespace akin {

v1::IdentifyResponse identify_call(Backend& backend, const v1::IdentifyRequest& request);

/// For the person at this machine, whose file may be of any size. The request has no audio.
v1::IdentifyResponse identify_file(Searcher& searcher, WorkerPool& workers,
                                   const std::filesystem::path& file,
                                   const v1::IdentifyRequest& request);

}  // namespace akin
