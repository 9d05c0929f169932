// scripts/soak runs these with more faults. Half of them stop a write, and half flip a bit.

#include <chrono>
#include <cmath>
#include <csignal>
#include <format>
#include <random>
#include <thread>

#include <array>
#include "common/catalog/fingerprints.h"
#include "common/catalog/tracks.h"
#include "common/core/hash.h"
#include "tests/integration/untidy.h"

namespace akin::testing {
namespace {

using Clock = std::chrono::steady_clock;

constexpr int step_count = 4;
constexpr unsigned song_count = 12;

/// More than any step makes.
constexpr double max_writes = 1000;
constexpr std::array write_faults = {"kill", "torn", "write-error", "full"};

int setting(const char* name, int fallback) {
  const char* value = std::getenv(name);
  return value == nullptr ? fallback : std::stoi(value);
}

int faults_of_each_kind() { return setting("SOAK_FAULTS", 48) / 2; }

class Soak : public Untidy {
 protected:
  /// Runs `step` undisturbed, then many times over from the same start: stopped, and run again.
  void disturb(const Arguments& step) {
    copy(db, folder / "before");
    const Clock::time_point start = Clock::now();
    output_of(command(step));
    const Clock::duration time = Clock::now() - start;
    expected_ = contents();

    for (int faults = 0; faults < faults_of_each_kind() / step_count && !HasFailure();) {
      copy(folder / "before", db);
      if (!run_with_fault(step, time)) continue;
      ++faults;
      expect_usable();
      const Outcome again = akin(step);
      // A removal that was committed has nothing left to name.
      EXPECT_TRUE(again.status == 0 || again.err.find("is not a track's") != std::string::npos)
          << again.err;
      EXPECT_EQ(contents(), expected_);
      EXPECT_EQ(akin({"check"}).status, 0);
    }
  }

  static void copy(const fs::path& from, const fs::path& to) {
    fs::remove_all(to);
    if (fs::exists(from)) fs::copy(from, to);
  }

  /// Writes take a small share of the time, so most faults are aimed at them. Returns false
  /// if the program finished first.
  bool run_with_fault(const Arguments& step, Clock::duration time) {
    const double share = std::uniform_real_distribution()(random_);
    if (const auto kind = random_() % (write_faults.size() + 1); kind < write_faults.size()) {
      const std::string write = std::to_string(std::lround(std::pow(max_writes, share)));
      const Outcome outcome = run(faulty(write_faults[kind], write, step));
      EXPECT_THAT(outcome.status, ::testing::AnyOf(0, 1, 128 + SIGKILL)) << outcome.err;
      if (outcome.status == 0) {
        EXPECT_EQ(contents(), expected_) << "a run that succeeds has lost nothing";
      }
      return outcome.status != 0;
    }
    const int signal = random_() % 4 == 0 ? SIGINT : SIGKILL;
    Process process(command(step));
    std::this_thread::sleep_for(share * time);
    return process.stop(signal).status == 128 + signal;
  }

  void expect_usable() {
    const Outcome checked = akin({"check"});
    const bool is_unborn = checked.err.find("there is no catalogue") != std::string::npos;
    if (is_unborn && !fs::exists(folder / "before")) return;
    EXPECT_EQ(checked.status, 0) << checked.out << checked.err;
    const auto all = ask_all<v1::Track>({"tracks"});
    if (all.size() > 1) {
      EXPECT_GT(similar(all[0].id()).matches_size(), 0);
    }
  }

  std::set<std::string> contents() const {
    Catalog catalog(db);
    std::set<std::string> lines;
    for (const Row row : list_rows(catalog)) {
      const Track track = read_track(catalog, row);
      lines.insert(std::format("{} {} {} {} {}", track.id, track.path.string(),
                               track.value("title"),
                               hash_bytes(encode(read_pooled(catalog, {&row, 1})[0])),
                               hash_bytes(encode(read_harmony(catalog, row).value()))));
    }
    return lines;
  }

  std::set<std::string> expected_;
  std::mt19937 random_{static_cast<unsigned>(setting("SOAK_SEED", 1))};
};

TEST_F(Soak, AStoppedWriteLeavesASoundCatalogueThatTheNextRunFinishes) {
  for (unsigned n = 1; n <= song_count; ++n) add_song(n, std::format("{}/{}.wav", n % 3, n));
  const auto table = write_file(music / "ids.csv", "path,id,title\n1/1.wav,one,A\n2/2.wav,two,B\n");
  disturb({"index", music, "--metadata", table});

  fs::rename(music / "1/1.wav", music / "moved.wav");
  fs::rename(music / "1/4.wav", music / "1/1.wav");
  fs::remove(music / "1/7.wav");
  add_song(20, "2/2.wav");
  for (unsigned n = 21; n <= 24; ++n) add_song(n, std::format("new/{}.wav", n));
  disturb({"index", music, "--prune"});

  disturb({"remove", music / "0", "two"});
  disturb({"refit"});
}

TEST_F(Soak, AFlippedBitIsFoundOrChangesNothingAndNeverChangesAScore) {
  index_songs(song_count);
  output_of(command({"remove", "12"}));
  const auto scores = [&]() -> std::optional<std::multiset<float>> {
    const Outcome outcome =
        akin({"similar", music / "1.wav", "-k", "20", "--keep-duplicates", "--json"});
    EXPECT_LE(outcome.status, 2) << outcome.err;
    if (outcome.status != 0) return std::nullopt;
    return from_json<v1::FindSimilarResponse>(outcome.out).matches() |
           std::views::transform(&v1::Match::score) | std::ranges::to<std::multiset>();
  };
  const auto answers = [&] {
    return akin({"neighbors", "--json"}).out + akin({"tracks", "song", "--json"}).out;
  };
  const std::multiset<float> right_scores = scores().value();
  const std::string right_answers = answers();
  const std::set<std::string> right_contents = contents();
  copy(db, folder / "before");
  std::vector<fs::path> files(9, db / database_name);  // Several times, to be chosen most often.
  for (const fs::path& file : fs::directory_iterator(db)) {
    if (file.filename().string().starts_with("base-")) files.push_back(file);
  }

  int found = 0;
  for (int flip = 0; flip < faults_of_each_kind() && !HasFailure(); ++flip) {
    copy(folder / "before", db);
    const fs::path& file = files[random_() % files.size()];
    std::string bytes = read_file(file);
    const std::size_t at = random_() % bytes.size();
    bytes[at] ^= 1 << random_() % 8;
    write_file(file, bytes);
    SCOPED_TRACE(std::format("byte {} of {}", at, file.filename().string()));

    if (akin({"check"}).status == 0) {
      EXPECT_EQ(answers(), right_answers);
      EXPECT_EQ(contents(), right_contents);
    } else {
      ++found;
      if (const auto given = scores()) {
        EXPECT_TRUE(std::ranges::includes(right_scores, *given));
      }
    }
  }
  EXPECT_GT(found, faults_of_each_kind() / 2);
}

}  // namespace
}  // namespace akin::testing
