#include <atomic>
#include <csignal>
#include <thread>

#include "common/core/parallel.h"
#include "tests/integration/served.h"
#include "tests/support/errors.h"

namespace akin::testing {
namespace {

using Live = Served;

TEST_F(Live, StartsEmptyAndAnAcknowledgedWriteSurvivesAKill) {
  serve();
  upload_song(1, "a");
  upload_song(2, "b");
  EXPECT_EQ(similar_to("a").matches(0).track().id(), "b");
  server->stop(SIGKILL);
  serve();
  EXPECT_EQ(similar_to("b").matches(0).track().id(), "a");
}

TEST_F(Live, AddingIsSafeToRetryAndNewAudioKeepsTheMetadata) {
  serve();
  EXPECT_EQ(upload_song(1, "").id(), upload_song(1, "").id());
  const float tempo = upload_song(2, "a").tempo_bpm();
  client->ask<v1::Track>(
      from_json<v1::UpdateTrackRequest>(R"({"id": "a", "metadata": {"Title": "Kept"}})"));
  EXPECT_EQ(upload_song(2, "a").title(), "Kept");
  const v1::Track replaced = upload_song(3, "a");
  EXPECT_EQ(replaced.title(), "Kept");
  EXPECT_NE(replaced.tempo_bpm(), tempo);
  EXPECT_EQ(ask<v1::Status>({"status"}).tracks(), 2);
}

TEST_F(Live, AnAddedCopyIsAKnownDuplicateAtOnce) {
  serve();
  upload_song(1, "a");
  upload_song(1, "b");
  EXPECT_EQ(client->ask<v1::ListDuplicatesResponse>(v1::ListDuplicatesRequest()).groups_size(), 1);
}

TEST_F(Live, AnIdCannotBeTakenFromAnotherTrack) {
  index_songs(2);
  serve();
  const auto request = from_json<v1::UpdateTrackRequest>(R"({"id": "1", "new_id": "2"})");
  EXPECT_THAT([&] { client->ask<v1::Track>(request); }, Fails(Error::Kind::conflict, "new_id"));
}

TEST_F(Live, APathSentWithATrackIsOnlyALabel) {
  serve();
  const auto file = write_wav(music / "1.wav", {song(1)});
  EXPECT_EQ(http("/v1/Catalog/AddTrack?id=a&path=" + file.string(),
                 {"--data-binary", '@' + file.string()})
                .status,
            200);
  EXPECT_EQ(ask<v1::Track>({"tracks"}).path(), file);
  EXPECT_EQ(http("/v1/audio/a").status, 404);
}

TEST_F(Live, QueriesNeverFailWhileTracksArriveAndTheModelIsRefitted) {
  index_songs(4);
  serve();
  const std::string first_model = similar_to("1").model_id();
  std::atomic<bool> refitted = false;
  parallel_for(
      4,
      [&](std::size_t thread) {
        for (unsigned n = 0; n < 4; ++n)
          upload_song(10 + 4 * thread + n, std::to_string(10 + 4 * thread + n));
        while (!refitted) {
          const v1::FindSimilarResponse answer = similar_to("1");
          EXPECT_GE(answer.matches_size(), 7);
          if (answer.model_id() != first_model) refitted = true;
          std::this_thread::sleep_for(std::chrono::milliseconds(20));
        }
      },
      4);
  EXPECT_EQ(similar_to("1").matches_size(), 19);
  const std::string logged_id = server->await_log("all scores now come from model ").substr(0, 16);
  EXPECT_NE(logged_id, first_model);
  EXPECT_THAT(http("/metrics").body,
              ::testing::AllOf(HasSubstr(R"(akin_upkeep_total{kind="refit",outcome="ok"})"),
                               HasSubstr("akin_model_info{model_id="),
                               HasSubstr(R"(akin_calls_in_flight{kind="query"} 0)")));
}

TEST_F(Live, SeesWhatAnIndexRunWrites) {
  serve();
  index_songs(3);
  EXPECT_EQ(similar_to("1").matches_size(), 2);
}

TEST_F(Live, IndexingThroughAServerGivesTheSameAnswersAndCanBeRepeated) {
  index_songs(5);
  const std::string local = akin({"similar", "2", "--json"}).out;
  db = folder / "served";
  serve();
  write_file(music / "broken.mp3", "nothing");
  for (const char* tally : {"5 added, 0 updated", "0 added, 0 updated, 0 moved, 5 unchanged"}) {
    EXPECT_THAT(index({"--metadata", music / "songs.csv", "--server", address}),
                ::testing::AllOf(HasSubstr(tally), HasSubstr("1 skipped")));
  }
  output_of(command({"refit"}));
  EXPECT_EQ(akin({"similar", "2", "--json"}).out, local);
}

TEST_F(Live, AFileIsOneTrackWhetherItIsScannedOrUploadedFirst) {
  write_wav(music / "scanned.wav", {song(1)});
  index();
  serve();
  write_wav(music / "uploaded.wav", {song(2)});
  index({"--server", address});
  EXPECT_EQ(ask<v1::Status>({"status"}).tracks(), 2);
  const std::string id = ask<v1::Track>({"tracks", "uploaded"}).id();
  index();
  EXPECT_EQ(ask<v1::Status>({"status"}).tracks(), 2);
  EXPECT_EQ(http("/v1/audio/" + id).status, 200);
}

TEST_F(Live, OtherAudioUnderAScannedPathReplacesNothing) {
  index_songs(1);
  serve();
  http("/v1/Catalog/AddTrack?path=" + (music / "1.wav").string(),
       {"--data-binary", '@' + write_wav(folder / "other.wav", {song(2)}).string()});
  EXPECT_EQ(ask<v1::Status>({"status"}).tracks(), 2);
  EXPECT_EQ(http("/v1/audio/1").status, 200);
}

TEST_F(Live, AFileThatHasTwoIdsIsNotItsOwnDuplicate) {
  index_songs(1);
  serve();
  index({"--metadata", write_file(music / "t.csv", "path,id\n1.wav,other\n"), "--server", address});
  EXPECT_EQ(ask<v1::Status>({"status"}).tracks(), 2);
  EXPECT_EQ(akin({"duplicates"}).out, "");
}

TEST_F(Live, UploadsWithNamesThatAreNotUtf8StayApartAndGoByFolder) {
  write_wav(music / "\xE0.wav", {song(1)});
  write_wav(music / "\xE1.wav", {song(2)});
  serve();
  index({"--server", address});
  EXPECT_EQ(ask<v1::RemoveTracksResponse>({"remove", music, "--server", address}).removed(), 2);
}

TEST_F(Live, AFileWhoseIdWentToOtherAudioIsReportedUntilItIsNamed) {
  index_songs(1);
  serve();

  const v1::Addition addition = upload_song(2, "1").addition();

  EXPECT_EQ(addition.outcome(), v1::Addition::REPLACED);
  EXPECT_EQ(addition.displaced_path(), music / "1.wav");
  EXPECT_THAT(index(), HasSubstr("1.wav: an upload has taken its id '1'"));
  EXPECT_EQ(ask<v1::Indexing>({"index", music / "1.wav"}).added(), 1);
  EXPECT_THAT(index(), ::testing::Not(HasSubstr("an upload has taken")));
}

TEST_F(Live, OnlyAnIdReplacesATrack) {
  serve();
  const fs::path path = music / "song.wav";
  const auto send = [&](unsigned number) {
    const auto file = write_wav(folder / "sent.wav", {song(number)});
    const HttpAnswer answer =
        http("/v1/Catalog/AddTrack?path=" + path.string(), {"--data-binary", '@' + file.string()});
    return from_json<v1::Track>(answer.body).addition().outcome();
  };

  EXPECT_EQ(send(1), v1::Addition::ADDED);
  EXPECT_EQ(send(2), v1::Addition::ADDED);
  EXPECT_EQ(send(1), v1::Addition::UNCHANGED);
  write_wav(path, {song(3)});
  index();
  EXPECT_EQ(ask<v1::Status>({"status"}).tracks(), 3);
}

TEST_F(Live, AFileThatCrashesTheServersDecoderIsSkipped) {
  write_wav(music / "1.wav", {song(1)});
  serve({}, {std::string("LD_PRELOAD=") + AKIN_INJECTOR, "FAULT=decoding",
             "ASAN_OPTIONS=verify_asan_link_order=0"});
  EXPECT_THAT([&] { upload_song(1, "a"); }, Fails(Error::Kind::decoder_failed, "crashed"));
  EXPECT_THAT(akin({"index", music, "--server", address}).err,
              HasSubstr("0 added, 0 updated, 0 moved, 0 unchanged, 1 skipped"));
}

TEST_F(Live, AReadOnlyServerRefusesWritesByName) {
  index_songs(1);
  serve({"--read-only"});
  EXPECT_THAT([&] { upload_song(2, "b"); }, Fails(Error::Kind::conflict, "AddTrack is refused"));
}

}  // namespace
}  // namespace akin::testing
