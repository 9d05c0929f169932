#include <format>

#include "client/commands/commands.h"
#include "client/output/listings.h"
#include "client/output/phrases.h"
#include "common/core/hash.h"
#include "common/core/log.h"
#include "common/core/text.h"
#include "common/workers/worker_pool.h"
#include "indexer/scan/scan.h"
#include "server/messages/track_message.h"

namespace akin {
namespace {

v1::Track describe_file(WorkerPool& workers, const std::filesystem::path& path) {
  const Analysis analysis = workers.analyse({.audio = path});
  Track track = to_track(analysis);
  track.id = to_hex(track.audio_hash);
  track.path = stored_path(path);
  v1::Track message = to_message(track);
  for (const double seconds : analysis.beat_times) message.add_beat_times(rounded(seconds));
  return message;
}

struct Describe {
  std::vector<std::string> files;

  static CommandInfo info() {
    return {"describe", "Show the tempo, key and beats of audio files; needs no catalogue",
            "akin describe song.flac --json", CommandInfo::Reach::local};
  }

  void declare(Command& command) { command.require("FILE", files, "Audio files"); }

  void run(const Context& context) const {
    WorkerPool workers;
    std::vector<std::optional<v1::Track>> tracks(files.size());
    parallel_for(files.size(), [&](std::size_t i) {
      try {
        tracks[i] = describe_file(workers, files[i]);
      } catch (const Error& error) {
        log_warning("skipped " + files[i] + ": " + error.what());
      }
    });

    TextTable table({"FILE", ">LENGTH", ">BPM", "KEY", ">BEATS", "CODEC", ">KBPS", "NOTE"});
    for (std::size_t i = 0; i < files.size(); ++i) {
      const std::optional<v1::Track>& track = tracks[i];
      if (!track) continue;
      if (context.json) print_json(*track);
      table.add({files[i], clock_time(track->duration_seconds()), tempo_of(*track), track->key(),
                 std::to_string(track->beat_times_size()), track->codec(),
                 std::format("{:.0f}", track->bit_rate() / 1000.0),
                 track->damaged() ? "damaged" : ""});
    }
    if (!context.json) table.print();
    if (const std::size_t failed = std::count(tracks.begin(), tracks.end(), std::nullopt)) {
      throw Error(Error::Kind::bad_audio, "could not describe " + counted(failed, "file"));
    }
  }
};

}  // namespace

void add_describe(CommandLine& commands) { commands.add<Describe>(); }

}  // namespace akin
