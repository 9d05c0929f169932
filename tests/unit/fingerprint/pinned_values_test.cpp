// Uploaded tracks cannot be analysed again, so an output must keep giving the values that it was
// released with. If one of these tests fails, undo the change or make it a new output.

#include <gmock/gmock.h>

#include "common/fingerprint/harmony_output.h"
#include "common/fingerprint/pooled_output.h"
#include "common/worker_program/analyse.h"
#include "indexer/bulk/part_file.h"
#include "tests/support/process.h"

namespace akin::testing {
namespace {

using ::testing::DoubleNear;
using ::testing::Pointwise;

/// Vector code differs from one CPU to another in its last bits.
MATCHER(IsAlmost, "") {
  const auto [now, released] = arg;
  return std::abs(now - released) <= 0.01 + 0.005 * std::abs(released);
}

MATCHER_P(IsWithin, steps, "") { return std::abs(std::get<0>(arg) - std::get<1>(arg)) <= steps; }

/// The parameter is a kind of fingerprint.
class PinnedValues : public ::testing::TestWithParam<std::string> {
 protected:
  const std::filesystem::path folder = source_folder() / "tests/released/format-1";
  PartReader part{folder / (GetParam() + ".part")};
  const Analysis released =
      *std::get<ExtractedFile>(*part.records().begin()).reading.found.tracks.at(0);
  const Analysis now = analyse(file_input(folder / "song.flac"), part.settings());
};

TEST_P(PinnedValues, OfWhatAllOutputsShare) {
  EXPECT_EQ(now.audio.hash, released.audio.hash);
  EXPECT_EQ(now.audio.duration_seconds, released.audio.duration_seconds);
  EXPECT_EQ(now.key, released.key);
  EXPECT_NEAR(now.tempo_bpm, released.tempo_bpm, 0.01);
  EXPECT_THAT(now.beat_times, Pointwise(DoubleNear(0.001), released.beat_times));
}

TEST_P(PinnedValues, OfThePooledOutput) {
  const Pooled expected = pooled_in(released.fingerprint).value();
  const Pooled pooled = pooled_in(now.fingerprint).value();
  ASSERT_EQ(pooled.size(), expected.size());
  for (const auto& [name, block] : expected) {
    for (const auto member : {&PooledBlock::values, &PooledBlock::half_difference}) {
      EXPECT_THAT(to_float(pooled.at(name).*member), Pointwise(IsAlmost(), to_float(block.*member)))
          << name;
    }
  }
}

TEST_P(PinnedValues, OfTheHarmonyOutput) {
  const Harmony expected = harmony_in(released.fingerprint).value();
  const Harmony harmony = harmony_in(now.fingerprint).value();
  const auto expect_close = [](const Chroma& a, const Chroma& b, int steps) {
    EXPECT_THAT(a.values() | std::ranges::to<std::vector>(),
                Pointwise(IsWithin(steps), b.values() | std::ranges::to<std::vector>()));
  };
  EXPECT_EQ(harmony.start_seconds, expected.start_seconds);
  expect_close(harmony.chroma, expected.chroma, 1);
  expect_close(harmony.levels, expected.levels, 1);
  expect_close(harmony.bass, expected.bass, 17);  // One of its 16 levels.
  expect_close(harmony.treble, expected.treble, 17);
  for (const auto level : {&Harmony::beats, &Harmony::fast_beats}) {
    EXPECT_EQ((harmony.*level).length_frames, (expected.*level).length_frames);
    expect_close((harmony.*level).chroma, (expected.*level).chroma, 1);
  }
}

INSTANTIATE_TEST_SUITE_P(EachKind, PinnedValues, ::testing::Values("default", "classic"));

}  // namespace
}  // namespace akin::testing
