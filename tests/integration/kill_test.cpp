// scripts/soak runs this with more kills.

#include <chrono>
#include <cmath>
#include <csignal>
#include <format>
#include <random>
#include <thread>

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
constexpr double max_writes = 3000;

int setting(const char* name, int fallback) {
  const char* value = std::getenv(name);
  return value == nullptr ? fallback : std::stoi(value);
}

class Kills : public Untidy {
 protected:
  /// Runs `step` undisturbed, then many times over from the same start: killed, and run again.
  void disturb(const Arguments& step) {
    copy(db, folder / "before");
    const Clock::time_point start = Clock::now();
    output_of(command(step));
    const Clock::duration time = Clock::now() - start;
    const std::set<std::string> expected = contents();

    for (int kills = 0; kills < setting("SOAK_KILLS", 12) / step_count && !HasFailure();) {
      copy(folder / "before", db);
      if (!run_and_kill(step, time)) continue;
      ++kills;
      expect_usable();
      const Outcome again = akin(step);
      // A removal that was committed has nothing left to name.
      EXPECT_TRUE(again.status == 0 || again.err.find("is not a track's") != std::string::npos)
          << again.err;
      EXPECT_EQ(contents(), expected);
      EXPECT_EQ(akin({"check"}).status, 0);
    }
  }

 private:
  static void copy(const fs::path& from, const fs::path& to) {
    fs::remove_all(to);
    if (fs::exists(from)) fs::copy(from, to);
  }

  /// Writes take a small share of the time, so half of the kills are aimed at them. Returns false
  /// if the program finished first.
  bool run_and_kill(const Arguments& step, Clock::duration time) {
    const double share = std::uniform_real_distribution()(random_);
    if (random_() % 2 == 0) {
      const std::string write = std::to_string(std::lround(std::pow(max_writes, share)));
      return run(faulty("kill", write, step)).status == 128 + SIGKILL;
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

  std::mt19937 random_{static_cast<unsigned>(setting("SOAK_SEED", 1))};
};

TEST_F(Kills, LeaveASoundCatalogueThatTheNextRunFinishes) {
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

}  // namespace
}  // namespace akin::testing
