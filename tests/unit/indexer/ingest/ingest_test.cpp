#include "indexer/ingest/ingest.h"

#include <gtest/gtest.h>
#include <rapidcheck.h>

#include <algorithm>

#include "common/catalog/scan_memory.h"
#include "common/catalog/tracks.h"
#include "indexer/upkeep/check.h"
#include "tests/support/audio_files.h"

namespace akin::testing {
namespace {

namespace fs = std::filesystem;

constexpr int path_count = 4;

/// What a catalogue should hold. Paths and recordings are numbers.
struct SimpleModel {
  struct Entry {
    int audio;
    int path;
    int first_audio;  ///< Its id is made from this.
    bool removed = false;
  };

  bool is_on_disk(const Entry& entry) const {
    return std::ranges::any_of(disk, [&](const auto& file) { return file.second == entry.audio; });
  }

  void scan(bool prune, int named) {
    for (const auto& file : disk) {
      auto found = std::ranges::find(entries, file.second, &Entry::audio);
      for (auto other = entries.end(); found == entries.end() && other != entries.begin();) {
        if ((--other)->path == file.first && !is_on_disk(*other)) found = other;
      }
      Entry entry{file.second, file.first, file.second};
      if (found != entries.end()) {
        if (!found->removed) entry.first_audio = found->first_audio;
        entry.removed = found->removed && file.first != named;
        entries.erase(found);
      }
      entries.push_back(entry);
    }
    if (prune) std::erase_if(entries, [&](const Entry& entry) { return !is_on_disk(entry); });
  }

  std::map<int, int> disk;     ///< Audio by path.
  std::vector<Entry> entries;  ///< Those seen last come last.
};

/// Does each thing to a real folder and catalogue, and to the model.
class World {
 public:
  explicit World(WorkerPool& workers) : workers_(workers) {
    write(path_count);  // Never touched again, so that the folder does not look unmounted.
    scan(false, -1);
  }

  void act(int action, int a, int b) {
    const bool has_a = model_.disk.contains(a);
    if (action <= 1) write(a);
    if (action == 2 && has_a) move(a, b);
    if (action == 3 && has_a && model_.disk.contains(b)) swap(a, b);
    if (action == 4 && has_a) erase(a);
    if (action == 5) remove(a);
    if (action == 6) scan(b == 0, -1);
    if (action == 7) scan(false, has_a ? a : -1);
  }

  void scan(bool prune, int named) {
    IngestOptions options{.paths = {folder_ / "music"}, .auto_refit = false, .prune = prune};
    if (named >= 0) options.paths.push_back(path_of(named));
    ingest(folder_ / "db", options, workers_);
    model_.scan(prune, named);
    compare();
  }

  bool passes_check() {
    Catalog catalog(folder_ / "db");
    return check(catalog).problems.empty();
  }

 private:
  fs::path path_of(int path) const { return folder_ / "music" / (std::to_string(path) + ".wav"); }

  /// Each recording has its own length, by which it can be told.
  static double seconds_of(int audio) { return 1.5 + audio / 50.0; }

  void write(int path) {
    model_.disk[path] = ++last_audio_;
    write_wav(path_of(path), {noise(seconds_of(last_audio_), last_audio_)});
  }

  void move(int from, int to) {
    fs::rename(path_of(from), path_of(to));
    const int audio = model_.disk.extract(from).mapped();
    model_.disk[to] = audio;
  }

  void swap(int a, int b) {
    if (a == b) return;
    move(a, -1);
    move(b, a);
    move(-1, b);
  }

  void erase(int path) {
    fs::remove(path_of(path));
    model_.disk.erase(path);
  }

  void remove(int path) {
    Catalog catalog(folder_ / "db");
    WriteTransaction transaction(catalog);
    for (const Row row : find_by_path(catalog, path_of(path), 0, no_limit)) {
      withdraw_track(catalog, row);
    }
    transaction.commit();
    for (SimpleModel::Entry& entry : model_.entries) entry.removed |= entry.path == path;
  }

  /// Through a connection that is opened afresh.
  void compare() {
    Catalog catalog(folder_ / "db");
    std::map<int, Track> by_audio;
    for (const Row row : list_rows(catalog)) {
      Track track = read_track(catalog, row);
      const int audio = std::lround((track.duration_seconds - seconds_of(0)) * 50);
      ids_.emplace(audio, track.id);
      RC_ASSERT(by_audio.emplace(audio, std::move(track)).second);
    }
    for (const SimpleModel::Entry& entry : model_.entries) {
      if (entry.removed) continue;
      const auto track = by_audio.extract(entry.audio);
      RC_ASSERT(!track.empty());
      RC_ASSERT(track.mapped().path.string() == path_of(entry.path).string());
      RC_ASSERT(track.mapped().id == ids_.at(entry.first_audio));
    }
    RC_ASSERT(by_audio.empty());
  }

  WorkerPool& workers_;
  TemporaryFolder folder_;
  SimpleModel model_;
  int last_audio_ = 0;
  std::map<int, std::string> ids_;
};

TEST(Ingest, AgreesWithASimpleModelThroughAnySequenceOfChanges) {
  WorkerPool workers({.program = worker_program()});
  const auto below = [](int count) { return rc::gen::resize(100, rc::gen::inRange(0, count)); };
  const auto step = rc::gen::tuple(below(8), below(path_count), below(path_count));
  EXPECT_TRUE(rc::check([&] {
    World world(workers);
    const auto steps =
        *rc::gen::scale(0.2, rc::gen::container<std::vector<std::tuple<int, int, int>>>(step));
    for (const auto& [action, a, b] : steps) world.act(action, a, b);
    world.scan(false, -1);
    RC_ASSERT(world.passes_check());
  }));
}

}  // namespace
}  // namespace akin::testing
