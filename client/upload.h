#pragma once

#include <cstddef>

#include "indexer/ingest/ingest.h"
#include "server/api/api.h"

namespace akin {

/// `ingest` through a server: sends each audio file with its id and values to AddTrack, `jobs` at a
/// time. The server keeps no file stamps, so every file is sent. A file that it
/// cannot use never stops the run; a refusal of any other kind does.
IngestSummary upload(Api& api, const IngestOptions& options, std::size_t jobs,
                     const IngestListener& listener);

}  // namespace akin
