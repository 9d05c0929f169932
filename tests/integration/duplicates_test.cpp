#include <random>

#include <map>
#include <ranges>

#include "tests/integration/collection.h"

namespace akin::testing {
namespace {

namespace fs = std::filesystem;
using ::testing::ElementsAre;

std::string name_of(const v1::Track& track) { return fs::path(track.path()).stem(); }

class Duplicates : public Collection {
 protected:
  std::vector<v1::DuplicateGroup> groups() const {
    return ask_all<v1::DuplicateGroup>({"duplicates"});
  }
};

TEST_F(Duplicates, OfAnyStretchesOfAStreamShareAudioAndSayWhatWouldBeLost) {
  const Signal stream = joined({song(1, 40), song(2, 40), song(3, 40)});
  std::mt19937 random(1);
  std::map<std::string, std::pair<int, int>> stretches;
  for (int i = 0; i < 30; ++i) {
    const int length = 8 + random() % 60;
    const int start = random() % (225 - length);
    stretches[std::to_string(i)] = {start, start + length};
    write_wav(music / (std::to_string(i) + ".wav"), {cut(stream, start, length)});
  }
  index();

  ASSERT_GT(groups().size(), 3);
  for (const v1::DuplicateGroup& group : groups()) {
    const auto [best_start, best_end] = stretches.at(name_of(group.tracks(0)));
    for (const v1::Track& track : group.tracks()) {
      const auto [start, end] = stretches.at(name_of(track));
      const int lost = std::max(best_start - start, 0) + std::max(end - best_end, 0);
      EXPECT_TRUE(track.extra() ? lost >= 2 : lost <= 2) << name_of(track);
      for (const v1::Track& other : group.tracks())
        EXPECT_LT(start, stretches.at(name_of(other)).second);
    }
  }
}

TEST_F(Duplicates, AMedleyDoesNotMakeItsSongsOne) {
  for (const unsigned number : {1, 2, 3})
    write_wav(music / (std::to_string(number) + ".wav"), {song(number, 12)});
  write_wav(music / "medley.wav", {joined({song(1, 12), song(2, 12), song(3, 12)})});
  index();
  EXPECT_TRUE(groups().empty());
  EXPECT_EQ(ask<v1::FindSimilarResponse>({"similar", music / "2.wav"}).matches_size(), 2);
  EXPECT_EQ(name_of(ask<v1::MakePlaylistResponse>({"playlist", music / "2.wav"}).tracks().at(0)),
            "2");
}

TEST_F(Duplicates, LeaveOutAnotherReleaseWhichSimilarShowsOnce) {
  const Signal album = song(1, 32);
  write_wav(music / "album.wav", {album});
  write_wav(music / "single.wav", {joined({cut(album, 0, 22), cut(album, 40, 20)})});
  write_wav(music / "other.wav", {song(2, 12)});
  index();
  EXPECT_TRUE(groups().empty());
  EXPECT_EQ(ask<v1::FindSimilarResponse>({"similar", music / "other.wav"}).matches_size(), 1);
}

TEST_F(Duplicates, ALosslessFileMadeFromALossyOneIsNotTheBest) {
  const fs::path master =
      convert(write_wav(folder / "song.wav", {song(1, 12)}), folder / "master.wav",
              {"-af", "aresample=44100,aeval=val(0)+0.01*random(0)"});
  fs::create_directories(music);
  convert(master, music / "good.mp3", {"-b:a", "256k"});
  convert(convert(master, folder / "poor.mp3", {"-b:a", "96k", "-cutoff", "14000"}),
          music / "fake.flac");
  index();
  const auto ranked = [&] {
    const v1::DuplicateGroup group = groups().at(0);
    return std::vector(std::from_range, group.tracks() | std::views::transform(name_of));
  };
  EXPECT_THAT(ranked(), ElementsAre("good", "fake"));
  convert(music / "fake.flac", music / "filled.opus", {"-b:a", "32k"});
  fs::rename(music / "good.mp3", folder / "good.mp3");
  index({"--prune"});
  EXPECT_THAT(ranked(), ElementsAre("fake", "filled"));
  fs::remove(music / "filled.opus");
  fs::rename(folder / "good.mp3", music / "good.mp3");
  convert(master, music / "true.flac");
  index({"--prune"});
  EXPECT_THAT(ranked(), ElementsAre("true", "good", "fake"));
}

}  // namespace
}  // namespace akin::testing
