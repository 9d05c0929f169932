#pragma once

#include <string>

#include "akin/v1/search.pb.h"
#include "server/api/api.h"

namespace akin {

bool is_track_id(Api& api, const std::string& argument);

/// Throws `not_found`, `unavailable` or `too_large`.
v1::Seed file_seed(const std::string& path);

/// Reads what a person typed as a track id, or else an audio file or a folder, or else
/// `text:WORDS`, `artist:NAME` or `album:NAME`, or else words from an artist and title. Throws
/// `not_found` if it is none of them, and `conflict`, having listed the tracks on standard error,
/// if the words fit several.
v1::Seed resolve_seed(Api& api, const std::string& argument);

}  // namespace akin
