#pragma once

#include "common/features/detail.h"
#include "indexer/worker_pool.h"

// The jobs that comparing and playing give to workers. Each is on the excerpt in the job's
// settings, which must have one, and throws as `WorkerPool::run` does.

namespace akin {

/// See `find_detail`.
Detail ask_for_detail(WorkerPool& workers, Job job);

/// See `make_clip`.
Bytes ask_for_clip(WorkerPool& workers, Job job);

/// See `decode_stereo`.
Bytes ask_for_stereo(WorkerPool& workers, Job job);

/// The worker's side: its answer to any of these jobs, whose audio is `input`.
Bytes listen_closely(const Input& input, const Job& job);

}  // namespace akin
