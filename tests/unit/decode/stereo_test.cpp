#include "common/decode/stereo.h"

#include <gtest/gtest.h>

#include <cstring>

#include "tests/support/audio_files.h"
#include "tests/support/folder.h"

namespace akin::testing {
namespace {

/// One side of `decode_stereo`, on the scale of a `Signal`.
Signal side_of(const Bytes& pairs, std::size_t side) {
  Signal signal(pairs.size() / stereo_pair_bytes);
  for (std::size_t i = 0; i < signal.size(); ++i) {
    std::int16_t sample = 0;
    std::memcpy(&sample, &pairs[i * stereo_pair_bytes + side * sizeof sample], sizeof sample);
    signal[i] = sample / 32768.0F;
  }
  return signal;
}

TEST(Stereo, IsJustThePartWithItsSidesApartInAnyFormat) {
  const TemporaryFolder folder;
  const Signal left = joined({sine(440, 9, 0.8F), sine(440, 2, 0.2F), sine(440, 1, 0.8F)});
  const auto wav = write_wav(folder / "a.wav", {left, sine(660, 12, 0.5F)});
  for (const char* name :
       {"b.aac", "b.flac", "b.mp3", "b.m4a", "b.ogg", "b.opus", "b.wma", "b.wv"}) {
    const Bytes pairs = decode_stereo(file_input(convert(wav, folder / name)), {9.2, 1.6});
    ASSERT_EQ(pairs.size(), 70'560 * stereo_pair_bytes) << name;
    EXPECT_NEAR(root_mean_square(side_of(pairs, 0)), 0.141, 0.015) << name;
    EXPECT_NEAR(root_mean_square(side_of(pairs, 1)), 0.354, 0.03) << name;
  }
}

TEST(Stereo, FindsThePartInAFileWhoseTimesRestart) {
  const TemporaryFolder folder;
  const auto as_ogg = [&](float amplitude, const std::string& serial) {
    const auto wav = write_wav(folder / "a.wav", {sine(440, 8, amplitude)});
    return read_file(convert(wav, folder / (serial + ".ogg"), {"-serial_offset", serial}));
  };
  const auto chain = write_file(folder / "chain.ogg", as_ogg(0.8F, "1") + as_ogg(0.2F, "2"));
  EXPECT_NEAR(root_mean_square(side_of(decode_stereo(file_input(chain), {12, 2}), 0)), 0.141,
              0.015);
}

TEST(Stereo, PartsOfALosslessFileJoinExactly) {
  const TemporaryFolder folder;
  const auto wav = write_wav(folder / "a.wav", {sine(437, 12, 0.8F)});
  const Input input = file_input(convert(wav, folder / "a.flac", {"-ar", "44100"}));
  Bytes parts = decode_stereo(input, {0, 8});
  const Bytes rest = decode_stereo(input, {8, 3});
  parts.append_range(rest);
  EXPECT_TRUE(parts == decode_stereo(input, {0, 11}));
}

TEST(Stereo, AnyNumberOfChannelsReachesBothSides) {
  const TemporaryFolder folder;
  for (const std::size_t channels : {1, 3, 6, 12}) {
    const auto wav = write_wav(folder / "a.wav", std::vector(channels, sine(440, 1, 0.5F)));
    const Bytes pairs = decode_stereo(file_input(wav), {0, 0.5});
    for (const std::size_t side : {0, 1}) {
      EXPECT_NEAR(root_mean_square(side_of(pairs, side)), 0.354, 0.01) << channels;
    }
  }
}

TEST(Stereo, IsSilentPastTheEnd) {
  const TemporaryFolder folder;
  const Input input = file_input(write_wav(folder / "a.wav", {sine(440, 1, 0.5F)}));
  EXPECT_TRUE(decode_stereo(input, {20, 1}) == Bytes(stereo_rate_hz * stereo_pair_bytes));
}

}  // namespace
}  // namespace akin::testing
