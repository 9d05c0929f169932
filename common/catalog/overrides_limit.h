#pragma once

#include <cstddef>
#include <optional>
#include <string>

#include "common/audio/audio_info.h"

// How much a caller may store for one track, whether by a call, a table or a part.

namespace akin {

constexpr std::size_t max_id_bytes = 1024;
/// Of all its names and values together.
constexpr std::size_t max_metadata_bytes = 1 << 20;

std::size_t size_in_bytes(const Tags& values);

/// Which limit an id and values are over, as a phrase, if any.
std::optional<std::string> find_excess(const std::string& id, const Tags& values);

}  // namespace akin
