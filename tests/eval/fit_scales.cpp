// Prints common/model/built_in_statistics.inc for the audio files named as arguments.
// scripts/fit-scales runs it.

#include <fmt/format.h>

#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "common/audio/decoder.h"
#include "common/core/error.h"
#include "common/features/frames.h"
#include "common/features/key.h"
#include "common/features/notes.h"
#include "common/features/pooled.h"
#include "common/features/rhythm.h"
#include "common/model/block_statistics.h"

namespace akin {
namespace {

/// Anything shorter is a jingle or a sound effect.
constexpr double min_track_seconds = 20;

constexpr std::size_t values_per_line = 8;

Frames frames_of_file(const char* path) {
  FrameAnalyser analyser;
  decode(file_input(path), std::nullopt, [&](auto samples) { analyser.push(samples); });
  return std::move(analyser).finish(0);
}

void print_values(std::span<const float> values) {
  fmt::print("  {{");
  for (std::size_t i = 0; i < values.size(); ++i) {
    fmt::print("{}{:.3g},", i % values_per_line == 0 ? "\n    " : " ", values[i]);
  }
  fmt::print("\n  }},\n");
}

void print_statistics(const char* variable, std::span<const Pooled> tracks) {
  fmt::print("\nstatic const std::vector<BlockStatistics> {} = {{\n", variable);
  for (const auto& [name, block] : tracks.front()) {
    const std::vector<float> zeros(block.values.size());
    const BlockStatistics statistics = measure_block(tracks, {name, zeros, zeros}, 0);
    fmt::print("{{\n  \"{}\",\n", name);
    print_values(statistics.means);
    print_values(statistics.variances);
    fmt::print("}},\n");
  }
  fmt::print("}};\n");
}

int run(std::span<char*> paths) {
  std::vector<Pooled> standard;
  std::vector<Pooled> classic;
  for (const char* path : paths) {
    try {
      const Frames frames = frames_of_file(path);
      if (frames.bands.rows() < min_track_seconds * frames_per_second) continue;
      const Notes notes = find_notes(frames.pitch);
      const Rhythm rhythm = find_rhythm(frames);
      const std::optional<Key> key = find_key(notes);
      standard.push_back(pool(FingerprintKind::standard, frames, notes, rhythm, key));
      classic.push_back(pool(FingerprintKind::classic, frames, notes, rhythm, key));
    } catch (const Error& error) {
      fmt::print(stderr, "skipped {}: {}\n", path, error.what());
    }
  }
  if (standard.size() < 2) {
    fmt::print(stderr, "usage: fit_scales FILE FILE...\n");
    return 2;
  }
  fmt::print("// Written by scripts/fit-scales from {} tracks. Do not edit.\n", standard.size());
  fmt::print("// Each block has its name, the mean of each value, and the variance of each.\n");
  print_statistics("standard", standard);
  print_statistics("classic", classic);
  return 0;
}

}  // namespace
}  // namespace akin

int main(int count, char** arguments) { return akin::run(std::span(arguments, count).subspan(1)); }
