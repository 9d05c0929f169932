#include <sys/resource.h>

#include <cmath>
#include <cstring>
#include <fstream>

#include "tests/integration/untidy.h"

namespace akin::testing {
namespace {

constexpr std::size_t wav_length_at = 40;

class OddAudio : public Untidy {
 protected:
  std::string encoded(unsigned number, const std::string& name, const Arguments& options = {}) {
    std::string bytes = read_file(add_song(number, name, options));
    fs::remove(music / name);
    return bytes;
  }

  static double seconds_of(unsigned number) { return 1.0 * song(number).size() / sample_rate_hz; }

  std::string nearest_to(const v1::Track& track) {
    return fs::path(similar(track.id()).matches(0).track().path()).filename();
  }
};

TEST_F(OddAudio, IndexesMusicWhateverItIsWrappedIn) {
  const fs::path picture = folder / "cover.png";
  output_of(
      {"ffmpeg", "-v", "error", "-f", "lavfi", "-i", "color=s=32x32", "-frames:v", "1", picture});
  add_song(1, "cover.mp3", {"-i", picture, "-map", "0", "-map", "1", "-c:v", "copy"});
  add_song(2, "video.mp4", {"-f", "lavfi", "-i", "color=s=32x32:r=2", "-shortest"});
  add_song(3, "untagged.ogg");
  const std::string id3v2 = "ID3\3" + std::string(5, '\0') + '\x20' + std::string(32, '\0');
  write_file(music / "id3.flac", id3v2 + encoded(4, "a.flac") + "TAG" + std::string(125, ' '));
  write_file(music / "really-flac.mp3", encoded(5, "a.flac"));
  write_file(music / "LOUD.MP3", encoded(6, "a.mp3"));
  write_file(music / "no-extension", encoded(7, "a.m4a"));

  EXPECT_THAT(index(), HasSubstr("7 added"));
  for (const auto& [name, track] : tracks()) EXPECT_FALSE(track.damaged()) << name;
}

TEST_F(OddAudio, FindsTheSameMusicAtAnyRateDepthAndLayout) {
  const std::vector<Arguments> formats = {{"-ar", "8000", "-c:a", "pcm_s16le"},
                                          {"-ar", "44100", "-c:a", "pcm_u8"},
                                          {"-ar", "384000", "-c:a", "pcm_s24le"},
                                          {"-ar", "96000", "-c:a", "pcm_f64le", "-ac", "2"},
                                          {"-ar", "48000", "-c:a", "pcm_s32le", "-ac", "8"}};
  for (unsigned n = 0; n < formats.size(); ++n) add_song(n, std::to_string(n) + ".wav", formats[n]);
  write_wav(music / "5.wav", std::vector(6, song(5)));  // With no channel layout.
  for (unsigned n = 0; n < 8; ++n) add_song(n, std::to_string(n) + ".flac");
  index();
  for (const auto& [name, track] : tracks()) {
    if (name.ends_with(".wav")) {
      EXPECT_EQ(nearest_to(track), name.substr(0, 1) + ".flac");
    }
  }
}

TEST_F(OddAudio, HearsWhatAListenerHearsInBrokenStereo) {
  for (unsigned n = 1; n <= 6; ++n) add_song(n, std::to_string(n) + ".wav");
  Signal inverted = song(1);
  for (float& sample : inverted) sample = -sample;
  write_wav(music / "inverted.wav", {song(1), inverted});
  write_wav(music / "empty.wav", {Signal(song(2).size()), song(2)});
  index();
  EXPECT_EQ(nearest_to(tracks().at("inverted.wav")), "1.wav");
  EXPECT_EQ(nearest_to(tracks().at("empty.wav")), "2.wav");
}

TEST_F(OddAudio, IndexesAllThatDecodesWithItsTrueDuration) {
  write_file(music / "joined.mp3",
             encoded(1, "a.mp3", {"-ar", "44100"}) + encoded(2, "a.mp3", {"-ar", "32000"}));
  const std::string whole = encoded(3, "a.mp3", {"-ar", "44100"});
  write_file(music / "truncated.mp3", whole.substr(0, whole.size() / 2));
  write_file(music / "holed.mp3", std::string(whole).replace(whole.size() / 2, 900, 900, 'x'));
  std::string flac = encoded(3, "a.flac");
  write_file(music / "holed.flac", flac.replace(flac.size() / 2, 900, 900, 'x'));
  std::string wav = encoded(3, "a.wav");
  for (const auto& [name, length] :
       {std::pair("too-long.wav", 4 * wav.size()), std::pair("too-short.wav", std::size_t{40'000}),
        std::pair("unset.wav", std::size_t{0})}) {
    std::memcpy(&wav[wav_length_at], &length, 4);
    write_file(music / name, wav);
  }
  index();

  const auto found = tracks();
  EXPECT_NEAR(found.at("joined.mp3").duration_seconds(), seconds_of(1) + seconds_of(2), 0.3);
  EXPECT_NEAR(found.at("truncated.mp3").duration_seconds(), seconds_of(3) / 2, 0.3);
  for (const char* name :
       {"holed.mp3", "holed.flac", "too-long.wav", "too-short.wav", "unset.wav"}) {
    EXPECT_NEAR(found.at(name).duration_seconds(), seconds_of(3), 0.5) << name;
  }
  for (const char* name : {"truncated.mp3", "holed.mp3", "holed.flac", "too-short.wav"}) {
    EXPECT_TRUE(found.at(name).damaged()) << name;
  }
}

TEST_F(OddAudio, ReadsAnOggWhoseHeadersAreRepeated) {
  std::string ogg = encoded(1, "a.ogg");
  const std::size_t third_page = ogg.find("OggS", ogg.find("OggS", 1) + 1);
  write_file(music / "cut.ogg", ogg.insert(third_page, ogg.substr(0, ogg.find("OggS", 1))));
  index();
  EXPECT_NEAR(tracks().at("cut.ogg").duration_seconds(), seconds_of(1), 0.1);
}

TEST_F(OddAudio, SkipsWhatIsNotMusicWithTheReasonUntilItChanges) {
  add_song(1, "1.wav");
  add_song(2, "2.wav");
  write_wav(music / "silence.wav", {silence(5)});
  Signal broken = song(3);
  broken[50'000] = NAN;
  write_wav(music / "nan.wav", {broken});
  write_wav(music / "huge.wav", {sine(440, 3, 1e18F)});
  write_wav(music / "blip.wav", {sine(440, 0.5)});
  write_file(music / "empty.flac", "");
  write_file(music / "page.mp3", "<!DOCTYPE html><title>404</title>" + std::string(9000, ' '));
  const std::string key(32, 'a');
  add_song(4, "common.m4a",
           {"-encryption_scheme", "cenc-aes-ctr", "-encryption_key", key, "-encryption_kid", key});
  std::string apple = encoded(4, "a.m4a");
  write_file(music / "apple.m4p", apple.replace(apple.rfind("mp4a"), 4, "drms"));
  EXPECT_THAT(index(), HasSubstr("2 added"));

  using ::testing::Pair;
  EXPECT_THAT(
      skip_reasons(),
      ::testing::UnorderedElementsAre(
          Pair("silence.wav", HasSubstr("silent")), Pair("nan.wav", HasSubstr("NaN")),
          Pair("huge.wav", HasSubstr("samples")), Pair("blip.wav", HasSubstr("less than a second")),
          Pair("empty.flac", HasSubstr("empty")), Pair("page.mp3", HasSubstr("audio")),
          Pair("common.m4a", HasSubstr("DRM")), Pair("apple.m4p", HasSubstr("DRM"))));
  EXPECT_GT(similar(tracks().at("1.wav").id()).matches(0).score(), 0);
  EXPECT_THAT(index_without_decoding(), HasSubstr("2 unchanged, 8 skipped"));
  add_song(3, "nan.wav");
  EXPECT_THAT(index(), HasSubstr("1 added"));
  EXPECT_EQ(skip_reasons().size(), 7);
}

TEST_F(OddAudio, LongSilenceAtTheEndsChangesNoNeighbour) {
  index_songs(9);
  const auto plain = similar(write_wav(folder / "plain.wav", {song(12)}));
  const auto padded =
      similar(write_wav(folder / "padded.wav", {joined({silence(61.234), song(12), silence(90)})}));
  ASSERT_EQ(padded.matches_size(), 9);
  for (int i = 0; i < 5; ++i) {
    EXPECT_EQ(padded.matches(i).track().id(), plain.matches(i).track().id());
    EXPECT_NEAR(padded.matches(i).score(), plain.matches(i).score(), 0.01);
  }
}

class LongAudio : public OddAudio {
 protected:
  /// MP3 frames can be laid end to end.
  void write_mix(double hours) {
    const std::string piece =
        encoded(1, "a.mp3", {"-b:a", "8k", "-write_xing", "0", "-id3v2_version", "0"});
    std::ofstream file(music / "mix.mp3", std::ios::binary);
    for (int left = std::ceil(hours * 3600 / seconds_of(1)); left > 0; --left) file << piece;
  }
};

TEST_F(LongAudio, AFourHourMixFitsIn300Megabytes) {
#ifdef __SANITIZE_ADDRESS__
  GTEST_SKIP() << "the sanitizer's own memory would be measured";
#endif
  write_mix(4);
  index();
  rusage usage{};
  ::getrusage(RUSAGE_CHILDREN, &usage);
  EXPECT_LT(usage.ru_maxrss * 1024, 300e6);
  EXPECT_GT(tracks().at("mix.mp3").duration_seconds(), 4 * 3600);
}

TEST_F(LongAudio, RefusesWhatIsPastALimitByName) {
  write_mix(13);
  write_wav(music / "wide.wav", std::vector(65, sine(440, 1.5)));
  EXPECT_EQ(akin({"index", music}).status, 1);
  EXPECT_THAT(skip_reasons().at("mix.mp3"), HasSubstr("limit of 12 hours"));
  EXPECT_THAT(skip_reasons().at("wide.wav"), HasSubstr("65 channels; the limit is 64"));
}

}  // namespace
}  // namespace akin::testing
