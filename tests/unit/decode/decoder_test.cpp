#include "common/decode/decoder.h"

#include <complex>

#include "tests/support/audio_files.h"
#include "tests/support/errors.h"

namespace akin::testing {
namespace {

struct Decoded {
  AudioInfo info;
  Signal samples;
};

Decoded decode_file(const std::filesystem::path& path, std::optional<Excerpt> excerpt = {}) {
  Decoded decoded;
  decoded.info = decode(file_input(path), excerpt,
                        [&](std::span<const float> part) { decoded.samples.append_range(part); });
  return decoded;
}

/// The amplitude of the tone at `hz`, whatever its phase.
float amplitude_at(double hz, std::span<const float> samples) {
  std::complex<double> total;
  for (std::size_t i = 0; i < samples.size(); ++i) {
    total += std::polar(1.0, 2 * M_PI * hz * i / sample_rate_hz) * double{samples[i]};
  }
  return 2 * std::abs(total) / samples.size();
}

class Decoder : public ::testing::Test {
 protected:
  TemporaryFolder folder;
};

class DecoderOfFormat : public Decoder, public ::testing::WithParamInterface<const char*> {};

TEST_P(DecoderOfFormat, GivesTheToneAndTheTags) {
  const Signal tone = sine(440, 3, 0.5F, 48000);
  const auto file = convert(write_wav(folder / "tone.wav", {tone, tone}, 48000),
                            folder / (std::string("encoded.") + GetParam()),
                            {"-metadata", "title=Tône", "-metadata", "artist=A"});
  const Decoded decoded = decode_file(file);
  EXPECT_NEAR(decoded.info.duration_seconds, 3, 0.06);
  EXPECT_NEAR(amplitude_at(440, decoded.samples), 0.5, 0.04);
  EXPECT_FALSE(decoded.info.damaged);
  EXPECT_EQ(decoded.info.tags, (Tags{{"artist", "A"}, {"title", "Tône"}}));
}

TEST_P(DecoderOfFormat, FindsAnExcerpt) {
  const Signal steps = joined({sine(300, 4), sine(600, 2), sine(900, 4)});
  const auto file = convert(write_wav(folder / "steps.wav", {steps}),
                            folder / (std::string("encoded.") + GetParam()), {"-ar", "48000"});
  const Decoded decoded = decode_file(file, Excerpt{4, 2});
  EXPECT_EQ(decoded.samples.size(), 2 * sample_rate_hz);
  EXPECT_GT(amplitude_at(600, decoded.samples), 0.42);
  EXPECT_NEAR(decoded.info.duration_seconds, 10, 0.15);
  EXPECT_EQ(decoded.info.hash, decode_file(file).info.hash);
}

INSTANTIATE_TEST_SUITE_P(All, DecoderOfFormat,
                         ::testing::Values("mp3", "flac", "ogg", "opus", "m4a", "wav", "wma", "wv",
                                           "mka"),
                         [](const auto& format) { return format.param; });

TEST_F(Decoder, SlidesAnExcerptBackToFit) {
  const auto file = write_wav(folder / "a.wav", {joined({sine(300, 6), sine(600, 2)})});
  const Decoded decoded = decode_file(file, Excerpt{60, 2});
  EXPECT_NEAR(decoded.info.start_seconds, 6, 0.001);
  EXPECT_NEAR(amplitude_at(600, decoded.samples), 0.5, 0.01);
  EXPECT_EQ(decode_file(file, Excerpt{60, 60}).samples, decode_file(file).samples);
}

TEST_F(Decoder, HearsAnInvertedChannel) {
  const Signal tone = sine(440, 1);
  const auto file = write_wav(folder / "a.wav", {tone, sine(440, 1, -0.5F)});
  EXPECT_EQ(decode_file(file).samples, tone);
}

TEST_F(Decoder, HashesAudioAndNotTags) {
  const auto plain = convert(write_wav(folder / "a.wav", {noise(2, 1)}), folder / "a.mp3");
  const auto tagged = convert(plain, folder / "b.mp3", {"-c", "copy", "-metadata", "title=New"});
  const auto other = convert(write_wav(folder / "c.wav", {noise(2, 2)}), folder / "c.mp3");
  EXPECT_EQ(decode_file(tagged).info.hash, decode_file(plain).info.hash);
  EXPECT_NE(decode_file(other).info.hash, decode_file(plain).info.hash);
}

TEST_F(Decoder, NeverFollowsAPlaylist) {
  const auto other = write_wav(folder / "other.wav", {sine(440, 2)});
  const auto list = write_file(folder / "list.mp3", "ffconcat version 1.0\nfile other.wav\n");
  EXPECT_THAT([&] { decode_file(list); }, Fails(Error::Kind::bad_audio));
}

}  // namespace
}  // namespace akin::testing
