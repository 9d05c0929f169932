#include <format>

#include "tests/integration/collection.h"

namespace akin::testing {
namespace {

namespace fs = std::filesystem;
using Sound = Collection;

TEST_F(Sound, NoiseIsNoSongsNearestTrack) {
  write_wav(music / "noise.wav", {noise(8, 1, 0.3F)});
  index_songs(12);
  for (int id = 1; id <= 12; ++id) {
    const auto matches =
        ask<v1::FindSimilarResponse>({"similar", std::to_string(id), "-k", "12"}).matches();
    const auto is_noise = [](const v1::Match& match) {
      return match.track().path().contains("noise");
    };
    EXPECT_LT(std::ranges::find_if(matches, is_noise)->score(), 0.12) << "as unrelated tracks do";
  }
}

TEST_F(Sound, SongsAtALowBitRateFindTheirInstrumentAndNotEachOther) {
  for (unsigned n = 1; n <= 4; ++n) {
    fs::create_directories(music);
    convert(write_wav(folder / "song.wav", {song(20 + n)}), music / std::format("{}.mp3", n),
            {"-y", "-ac", "2", "-ar", "44100", "-b:a", "32k"});
  }
  index_songs(12);
  for (unsigned n = 1; n <= 4; ++n) {
    const auto answer =
        ask<v1::FindSimilarResponse>({"similar", music / std::format("{}.mp3", n), "-k", "3"});
    for (const v1::Match& match : answer.matches()) {
      EXPECT_EQ(match.track().artist(), std::format("Band {}", char('A' + n % 4)));
    }
  }
}

}  // namespace
}  // namespace akin::testing
