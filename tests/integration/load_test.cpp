// Callers that stall, give up or ask for too much must cost the others nothing.

#include <grpcpp/generic/generic_stub.h>
#include <grpcpp/grpcpp.h>

#include <format>
#include <list>
#include <thread>

#include "common/core/file_lock.h"
#include "common/core/joined.h"
#include "tests/integration/served.h"
#include "tests/support/audio_files.h"
#include "tests/support/errors.h"
#include "tests/support/songs.h"

namespace akin::testing {
namespace {

class Load : public Served {
 protected:
  Load() {
    index_songs(3);
    serve();
  }

  /// Returns at the latest when the test's time is up.
  void await_metric(const std::string& line) const {
    while (!http("/metrics").body.contains(line + '\n'))
      std::this_thread::sleep_for(std::chrono::milliseconds(50));
  }

  void set_title(const std::string& id, const std::string& title) const {
    v1::UpdateTrackRequest request;
    request.set_id(id);
    (*request.mutable_metadata())["title"] = title;
    client->ask<v1::Track>(request);
  }
};

TEST_F(Load, WritesThatWaitKeepNoQueryOutAndStopWhenTheirCallersGo) {
  serve({"--max-queries", "4"});
  {
    const FileLock held(db / "write.lock");
    std::list<Process> callers;
    for (int i = 0; i < 8; ++i) {
      callers.emplace_back(command({"update", "1", "title=Late", "--server", address}));
    }
    await_metric(R"(akin_calls_in_flight{kind="write"} 8)");

    EXPECT_EQ(similar_to("1").matches_size(), 2);
    EXPECT_EQ(akin({"backup", folder / "copy"}).status, 0);

    callers.clear();
    await_metric(R"(akin_calls_in_flight{kind="write"} 0)");
  }
  EXPECT_EQ(tracks().at("1.wav").title(), "Song 1");
}

TEST_F(Load, IdleUploadsKeepNoUploadOutAndAreClosed) {
  grpc::ChannelArguments direct;
  direct.SetInt(GRPC_ARG_ENABLE_HTTP_PROXY, 0);
  grpc::GenericStub stub(
      grpc::CreateCustomChannel(address, grpc::InsecureChannelCredentials(), direct));
  struct Stream {
    grpc::ClientContext context;
    std::unique_ptr<grpc::GenericClientAsyncReaderWriter> call;
    grpc::Status status;
  };
  grpc::CompletionQueue queue;
  const auto await_one = [&] {
    void* tag = nullptr;
    bool succeeded = false;
    queue.Next(&tag, &succeeded);
  };
  std::list<Stream> streams(80);
  for (Stream& stream : streams) {
    stream.call = stub.PrepareCall(&stream.context, "/akin.v1.Catalog/AddTrack", &queue);
    stream.call->StartCall(&stream);
    await_one();
  }

  EXPECT_EQ(upload_song(4, "4").id(), "4");

  for (Stream& stream : streams) {
    stream.call->Finish(&stream.status, &stream);
    await_one();
    EXPECT_EQ(stream.status.error_code(), grpc::CANCELLED);
  }
}

TEST_F(Load, APausedPlayerGetsAllOfItsAudio) {
  const fs::path file = write_wav(music / "long.wav", {song(4, 120)});
  output_of(command(
      {"index", file, "--metadata", write_file(music / "t.csv", "path,id\nlong.wav,long\n")}));
  ASSERT_GT(fs::file_size(file), 16 << 20) << "it must not fit in the sockets' buffers";

  const std::string played =
      output_of({"sh", "-c", R"(curl --silent --noproxy '*' "$1" | { sleep 8; wc -c; })", "sh",
                 http_address + "/v1/audio/long"});

  EXPECT_EQ(std::stoul(played), fs::file_size(file));
}

TEST_F(Load, AnAnswerPastTheBudgetIsRefusedAndItsMemoryIsGivenBack) {
  set_title("2", std::string(1'000'000, 'x'));
  const auto batch_of = [](int count) {
    const std::vector<std::string> requests(count, R"({"seeds": [{"track_id": "1"}]})");
    return from_json<v1::FindSimilarBatchRequest>(
        std::format(R"({{"requests": [{}]}})", akin::joined(requests, ",")));
  };

  EXPECT_THAT([&] { client->ask<v1::FindSimilarBatchResponse>(batch_of(1000)); },
              Fails(Error::Kind::too_large, "ask for fewer"));
  const auto answer = client->ask<v1::FindSimilarBatchResponse>(batch_of(3));
  EXPECT_EQ(answer.results_size(), 3);
  EXPECT_EQ(from_json<v1::FindSimilarBatchResponse>(to_json(answer)).DebugString(),
            answer.DebugString());
  await_metric(R"(akin_held_bytes{use="answers"} 0)");
}

TEST_F(Load, MetadataHasOneLimitHoweverItArrives) {
  const std::string most(1'000'000, 'x');
  const auto table =
      write_file(music / "t.csv", "path,title,mood\n1.wav," + most + ',' + most + '\n');
  EXPECT_THAT(akin({"index", music, "--metadata", table}).err,
              HasSubstr("line 2: the metadata is over 1 MiB"));

  index({"--metadata", write_file(table, "path,mood\n1.wav," + most + '\n')});
  EXPECT_THAT([&] { set_title("1", most); }, Fails(Error::Kind::invalid_argument, "over 1 MiB"));
  EXPECT_EQ(tracks().at("1.wav").title(), "Song 1");
}

TEST_F(Load, ALongTitleIsCutToFitTheTerminal) {
  set_title("2", std::string(100'000, 'x'));
  Arguments narrow = {"env", "COLUMNS=80"};
  narrow.append_range(command({"tracks"}));

  const std::string table = output_of(narrow);

  EXPECT_THAT(table, HasSubstr("xxx…"));
  for (const std::string& line : lines_of(table))
    EXPECT_LE(line.size(), 80 + 2) << "… takes 3 bytes";
}

}  // namespace
}  // namespace akin::testing
