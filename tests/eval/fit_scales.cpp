// Prints common/model/built_in_statistics.inc for the audio files named as arguments.
// scripts/fit-scales runs it.

#include <print>
#include <span>
#include <vector>

#include "common/core/error.h"
#include "common/fingerprint/analysis.h"
#include "common/fingerprint/pooled_output.h"
#include "common/model/block_statistics.h"
#include "common/worker_program/analyse.h"

namespace akin {
namespace {

/// Anything shorter is a jingle or a sound effect.
constexpr double min_track_seconds = 20;

constexpr std::size_t values_per_line = 8;

void print_values(std::span<const float> values) {
  std::print("  {{");
  for (std::size_t i = 0; i < values.size(); ++i) {
    std::print("{}{:.3g},", i % values_per_line == 0 ? "\n    " : " ", values[i]);
  }
  std::println("\n  }},");
}

void print_statistics(const char* variable, std::span<const Pooled> tracks) {
  std::println("\nstatic const std::vector<BlockStatistics> {} = {{", variable);
  for (const auto& [name, block] : tracks.front()) {
    const std::vector<float> zeros(block.values.size());
    const BlockStatistics statistics = measure_block(tracks, {name, zeros, zeros}, 0);
    std::println("{{\n  \"{}\",", name);
    print_values(statistics.means);
    print_values(statistics.variances);
    std::println("}},");
  }
  std::println("}};");
}

int run(std::span<char*> paths) {
  std::vector<Pooled> standard;
  std::vector<Pooled> classic;
  for (const char* path : paths) {
    try {
      const Input input = file_input(path);
      const Analysis whole = analyse(input, {});
      if (whole.audio.duration_seconds < min_track_seconds) continue;
      standard.push_back(pooled_in(whole.fingerprint).value());
      classic.push_back(pooled_in(analyse(input, {FingerprintKind::classic,
                                                  recipe_of(FingerprintKind::classic).excerpt})
                                      .fingerprint)
                            .value());
    } catch (const Error& error) {
      std::println(stderr, "skipped {}: {}", path, error.what());
    }
  }
  if (standard.size() < 2) {
    std::println(stderr, "usage: fit_scales FILE FILE...");
    return 2;
  }
  std::println("// Written by scripts/fit-scales from {} tracks. Do not edit.", standard.size());
  std::println("// Each block has its name, the mean of each value, and the variance of each.");
  print_statistics("standard", standard);
  print_statistics("classic", classic);
  return 0;
}

}  // namespace
}  // namespace akin

int main(int count, char** arguments) { return akin::run(std::span(arguments, count).subspan(1)); }
