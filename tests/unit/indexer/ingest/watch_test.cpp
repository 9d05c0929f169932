#include <gmock/gmock.h>

#include "common/catalog/tracks.h"
#include "indexer/ingest/watch.h"
#include "tests/support/audio_files.h"
#include "tests/support/songs.h"

namespace akin::testing {
namespace {

TEST(Watcher, WaitsForACopyToFinishFollowsAMoveAndNeverPrunes) {
  const TemporaryFolder folder;
  const std::filesystem::path music = folder / "music";
  Catalog catalog = Catalog::open_or_create(folder / "db", {});
  WorkerPool workers({.count = 1, .program = worker_program()});
  Watcher watcher(folder / "db", {music});
  const auto look = [&] { return watcher.look(workers, {}).value_or(IngestSummary()); };

  const std::string whole = read_file(write_wav(folder / "song.wav", {song(1)}));
  write_wav(music / "other.wav", {song(2)});
  write_file(music / "a.wav", whole.substr(0, whole.size() / 2));
  EXPECT_EQ(look().added, 0);
  write_file(music / "a.wav", whole);
  EXPECT_EQ(look().added, 1);
  EXPECT_EQ(look().added, 1);
  EXPECT_FALSE(read_track(catalog, 2).damaged);
  EXPECT_FALSE(watcher.look(workers, {}));

  std::filesystem::rename(music / "a.wav", music / "b.wav");
  EXPECT_EQ(look().missing, 0);
  EXPECT_EQ(look().moved, 1);
  std::filesystem::remove(music / "b.wav");
  EXPECT_EQ(look().missing, 1);
  EXPECT_EQ(count_tracks(catalog), 2);
}

}  // namespace
}  // namespace akin::testing
