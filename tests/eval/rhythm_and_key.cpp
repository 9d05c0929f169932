// Measures tempo, beats and key against labels, and the CPU time that they take.
//
//   rhythm_and_key FOLDER
//
// FOLDER/metadata.csv has the columns path, tempo_bpm, key and beat_times. The key may be
// empty, and beat times are in seconds with spaces between them.

#include <algorithm>
#include <array>
#include <cmath>
#include <ctime>
#include <filesystem>
#include <iterator>
#include <optional>
#include <print>
#include <span>
#include <sstream>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "common/decode/decoder.h"
#include "common/features/harmony/key.h"
#include "common/features/rhythm/rhythm.h"
#include "tests/eval/labelled_folder.h"

namespace akin {
namespace {

constexpr double tempo_tolerance = 0.04;
constexpr double beat_tolerance_seconds = 0.07;

struct Clip {
  std::filesystem::path path;
  double tempo_bpm = 0;
  std::string key;
  std::vector<double> beat_times;
};

std::vector<Clip> read_clips(const LabelledFolder& folder) {
  std::vector<Clip> clips;
  for (std::size_t file = 0; file < folder.size(); ++file) {
    std::istringstream beats(folder.label(file, "beat_times"));
    clips.push_back({folder.path(file),
                     std::stod(folder.label(file, "tempo_bpm")),
                     folder.label(file, "key"),
                     {std::istream_iterator<double>(beats), {}}});
  }
  if (clips.empty()) throw std::runtime_error("the table lists no clips");
  return clips;
}

Frames read_frames(const std::filesystem::path& path) {
  FrameAnalyser analyser;
  const AudioInfo info = decode(file_input(path), std::nullopt,
                                [&](std::span<const float> samples) { analyser.push(samples); });
  return std::move(analyser).finish(info.start_seconds);
}

/// Pairs each beat with at most one of the other list. In time order, greedy pairing is the best.
double f_measure(std::span<const double> found, std::span<const double> labelled) {
  int pairs = 0;
  auto label = labelled.begin();
  for (const double time : found) {
    label = std::lower_bound(label, labelled.end(), time - beat_tolerance_seconds);
    if (label != labelled.end() && *label <= time + beat_tolerance_seconds) {
      ++pairs;
      ++label;
    }
  }
  return pairs == 0 ? 0 : 2.0 * pairs / (found.size() + labelled.size());
}

void print_share(std::string_view name, int count, int total) {
  if (total > 0)
    std::println("{:<32}{:.1f}% ({} of {})", name, 100.0 * count / total, count, total);
}

void measure(const LabelledFolder& folder) {
  const std::vector<Clip> clips = read_clips(folder);
  int right_tempos = 0;
  int related_tempos = 0;
  int right_keys = 0;
  int labelled_keys = 0;
  double total_f_measure = 0;
  double audio_seconds = 0;
  std::clock_t ticks = 0;
  for (const Clip& clip : clips) {
    const Frames frames = read_frames(clip.path);
    const Notes notes = find_notes(frames.pitch);
    const std::clock_t start = std::clock();
    const Rhythm rhythm = find_rhythm(frames);
    const std::optional<Key> key = find_key(notes);
    ticks += std::clock() - start;
    audio_seconds += frames.bands.rows() / frames_per_second;

    const auto is_tempo_times = [&](double factor) {
      return std::abs(rhythm.tempo_bpm / (factor * clip.tempo_bpm) - 1) <= tempo_tolerance;
    };
    const double beat_score = f_measure(rhythm.beat_times, clip.beat_times);
    const std::string key_name = key ? to_string(*key) : "none";
    if (is_tempo_times(1)) ++right_tempos;
    if (std::ranges::any_of(std::array{1.0, 2.0, 3.0, 1.0 / 2, 1.0 / 3}, is_tempo_times)) {
      ++related_tempos;
    }
    if (!clip.key.empty()) ++labelled_keys;
    if (key_name == clip.key) ++right_keys;
    total_f_measure += beat_score;
    std::println("{:<32}{:5.1f} BPM for {:5.1f}   F {:.2f}   {:<8} for {}",
                 clip.path.filename().string(), rhythm.tempo_bpm, clip.tempo_bpm, beat_score,
                 key_name, clip.key.empty() ? "no label" : clip.key);
  }

  std::println();
  print_share("Tempo within 4%", right_tempos, clips.size());
  print_share("Allowing factors of 2 and 3", related_tempos, clips.size());
  std::println("{:<32}{:.3f}", "Beat F-measure", total_f_measure / clips.size());
  print_share("Key right", right_keys, labelled_keys);
  std::println("{:<32}{:.2f} ms", "CPU time for 30 s",
               1000.0 * ticks / CLOCKS_PER_SEC * 30 / audio_seconds);
}

}  // namespace
}  // namespace akin

int main(int count, char** arguments) {
  return akin::measure_folder(count, arguments, akin::measure);
}
