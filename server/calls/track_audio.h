#pragma once

#include "common/audio/input.h"
#include "common/catalog/tracks.h"
#include "common/workers/worker_pool.h"

namespace akin {

/// Throws `not_found` unless the track was indexed from a file that is still there.
void check_has_audio(const Track& track);

/// The track's own stretch of its file, as a WAV file that any browser plays and can seek in.
/// Nothing is stored: a read decodes the seconds around it, in a worker, and throws as that does.
/// It serves one thread at a time, and `workers` must outlive it.
Input wav_of(const Track& track, WorkerPool& workers);

}  // namespace akin
