#include "common/workers/worker_pool.h"

#include "common/fingerprint/analysis_blocks.h"
#include "common/worker_program/analyse.h"
#include "tests/support/audio_files.h"
#include "tests/support/errors.h"
#include "tests/support/songs.h"

namespace akin::testing {
namespace {

namespace fs = std::filesystem;

class Workers : public ::testing::Test {
 protected:
  /// A worker program whose first process runs `misdeed`, and whose later ones behave.
  fs::path misbehaving_once(const std::string& misdeed) {
    fs::path script =
        write_file(folder / "worker", "#!/bin/sh\nif mkdir '" + (folder / "ran").string() +
                                          "' 2>/dev/null; then " + misdeed + "; fi\nexec '" +
                                          worker_program().string() + "' \"$@\"\n");
    fs::permissions(script, fs::perms::owner_all);
    return script;
  }

  TemporaryFolder folder;
  Job job{.audio = write_wav(folder / "song.wav", {song(1)})};
};

TEST_F(Workers, GiveWhatAnalysisInThisProcessGives) {
  WorkerPool pool({.program = worker_program()});
  const std::string bytes = read_file(folder / "song.wav");
  const Bytes expected = encode(analyse_file(file_input(folder / "song.wav"), {}, {}));
  EXPECT_TRUE(encode(pool.analyse_file(job)) == expected);
  EXPECT_TRUE(encode(pool.analyse_file({.audio = std::as_bytes(std::span(bytes))})) == expected);
}

TEST_F(Workers, ComeFromTheProgramThatWasThereAtTheStart) {
  const fs::path program = misbehaving_once("true");
  WorkerPool pool({.program = program});
  fs::remove(program);
  EXPECT_GT(pool.analyse(job).tempo_bpm, 0);
  EXPECT_THAT([&] { WorkerPool({.program = program}).analyse(job); },
              Fails(Error::Kind::internal, "not wholly installed"));
}

TEST_F(Workers, ACrashFailsOneJob) {
  WorkerPool pool({.count = 1, .program = misbehaving_once("exit 1")});
  EXPECT_THAT([&] { pool.analyse(job); }, Fails(Error::Kind::decoder_failed, "crashed"));
  EXPECT_GT(pool.analyse(job).tempo_bpm, 0);
}

TEST_F(Workers, AHangFailsOneJob) {
  WorkerPool pool({.count = 1,
                   .program = misbehaving_once("exec sleep 600"),
                   .progress_timeout = std::chrono::seconds(3)});
  EXPECT_THAT([&] { pool.analyse(job); }, Fails(Error::Kind::decoder_failed, "progress"));
  EXPECT_GT(pool.analyse(job).tempo_bpm, 0);
}

TEST_F(Workers, TogetherStayUnderTheLimitOnMemory) {
  constexpr std::size_t limit = std::size_t{2} << 30;
  const fs::path program = misbehaving_once("echo \"$1\" >'" + (folder / "bytes").string() + "'");
  WorkerPool pool({.count = 64, .memory_bytes = limit, .program = program});

  EXPECT_GT(pool.analyse(job).tempo_bpm, 0);

  EXPECT_GT(pool.size(), 1);
  EXPECT_LT(pool.size() * std::stoul(read_file(folder / "bytes")), limit);
}

}  // namespace
}  // namespace akin::testing
