// Prints common/model/codec_changes.inc for the audio files named as arguments.
// scripts/fit-scales runs it.

#include <algorithm>
#include <cmath>
#include <print>
#include <span>
#include <vector>

#include "common/core/error.h"
#include "common/core/parallel.h"
#include "common/dsp/kernels.h"
#include "common/dsp/linear_algebra.h"
#include "common/fingerprint/pooled_output.h"
#include "common/model/scaling.h"
#include "common/worker_program/analyse.h"
#include "tests/support/audio_files.h"

namespace akin {
namespace {

constexpr std::size_t kept_changes = 8;
constexpr std::size_t values_per_line = 10;

/// Each is a file's name, and the options that make it.
const std::vector<std::pair<std::string, testing::Arguments>> codings = {
    {"32.mp3", {"-b:a", "32k"}},
    {"48.mp3", {"-b:a", "48k"}},
    {"64.mp3", {"-b:a", "64k"}},
    {"48.m4a", {"-b:a", "48k"}},
    {"24.opus", {"-b:a", "24k"}}};

Matrix values_of(const Scaling& scaling, const std::filesystem::path& file) {
  const Pooled pooled = pooled_in(analyse(file_input(file), {}).fingerprint).value();
  return scaling.values({&pooled, 1});
}

/// A row for each coding of a clip from `file`, or none if it is too short.
Matrix measure_changes(const Scaling& scaling, const std::filesystem::path& file) {
  const testing::TemporaryFolder folder;
  Matrix changes(0, scaling.columns());
  try {
    const auto clip = testing::convert(file, folder / "clip.wav",
                                       {"-ss", "15", "-t", "30", "-ac", "2", "-ar", "44100"});
    const Matrix original = values_of(scaling, clip);
    for (const auto& [name, options] : codings) {
      Matrix change = values_of(scaling, testing::convert(clip, folder / name, options));
      add_scaled(change.values(), original.values(), -1);
      changes.append(change.values());
    }
  } catch (const std::exception& error) {
    std::println(stderr, "skipped {}: {}", file.string(), error.what());
  }
  return changes;
}

void run(std::span<char*> paths) {
  const Scaling scaling = Scaling::fit(recipe_of(FingerprintKind::standard), {});
  std::vector<Matrix> by_file(paths.size());
  parallel_for(paths.size(),
               [&](std::size_t i) { by_file[i] = measure_changes(scaling, paths[i]); });
  Matrix changes(0, scaling.columns());
  for (const Matrix& some : by_file) changes.append(some.values());

  const auto [squares, directions] = decompose_symmetric(column_products(changes));
  const std::vector<float> gains = scaling.gains();
  std::println("// Written by scripts/fit-scales from {} clips. Do not edit.",
               changes.rows() / codings.size());
  std::print(
      "// Each paragraph is one change, at its usual size, to every value of the pooled blocks.");
  for (std::size_t row = 0; row < kept_changes; ++row) {
    const float size = std::sqrt(squares[row] / changes.rows());
    for (std::size_t i = 0; i < gains.size(); ++i) {
      std::print("{}{:.2g},", i % values_per_line == 0 ? "\n" : " ",
                 size * directions(row, i) / gains[i]);
    }
    std::println();
  }
}

}  // namespace
}  // namespace akin

int main(int count, char** arguments) { akin::run(std::span(arguments, count).subspan(1)); }
