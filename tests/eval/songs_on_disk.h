#pragma once

#include <filesystem>
#include <optional>

#include "common/compare/facets.h"

namespace akin {

/// A file, or its `excerpt`, as one side of a comparison. Throws as `analyse` does.
inline Song read_song(const std::filesystem::path& path, std::optional<Excerpt> excerpt = {}) {
  const Input input = file_input(path);
  Analysis analysis = analyse(input, {.excerpt = excerpt});
  const Excerpt part = part_around(analysis.fingerprint.harmony, 0);
  return {std::move(analysis.fingerprint), analysis.tempo_bpm, part, find_detail(input, part)};
}

}  // namespace akin
