#include "common/decode/clip.h"

#include <gtest/gtest.h>

#include "tests/support/audio_files.h"
#include "tests/support/folder.h"

namespace akin::testing {
namespace {

TEST(Clip, IsAnMp3OfJustThePart) {
  const TemporaryFolder folder;
  const Signal signal = joined({sine(440, 2, 0.8F), sine(440, 3, 0.2F), sine(440, 2, 0.8F)});
  const Bytes clip = make_clip(file_input(write_wav(folder / "a.wav", {signal})), {2, 3});

  Signal heard;
  const AudioInfo info = decode(
      memory_input(clip), {}, [&](std::span<const float> samples) { heard.append_range(samples); });
  EXPECT_EQ(info.codec, "mp3");
  EXPECT_NEAR(info.duration_seconds, 3, 0.15);
  EXPECT_NEAR(root_mean_square(heard), root_mean_square(sine(440, 3, 0.2F)), 0.015);
}

}  // namespace
}  // namespace akin::testing
