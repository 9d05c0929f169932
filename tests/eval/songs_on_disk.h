#pragma once

#include <filesystem>
#include <optional>

#include "common/compare/facets.h"
#include "common/fingerprint/melody_output.h"
#include "common/fingerprint/pooled_output.h"
#include "common/worker_program/analyse.h"

namespace akin {

/// A file, or its `excerpt`, as one side of a comparison. Throws as `analyse` does.
inline Song read_song(const std::filesystem::path& path, std::optional<Excerpt> excerpt = {}) {
  const Input input = file_input(path);
  Analysis analysis = analyse(input, {.excerpt = excerpt});
  Music music = *music_in(analysis.fingerprint);
  const Excerpt compared = excerpt_around(music.harmony, 0);
  return {std::move(music), *pooled_in(analysis.fingerprint), analysis.tempo_bpm, compared,
          find_detail(input, compared)};
}

}  // namespace akin
