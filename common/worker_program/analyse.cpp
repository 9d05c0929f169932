#include "common/worker_program/analyse.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <ranges>

#include "common/core/error.h"
#include "common/decode/decoder.h"
#include "common/features/frames/frames.h"
#include "common/fingerprint/analyser.h"

namespace akin {
namespace {

/// The samples of the file from `first` up to `end`.
struct Stretch {
  std::int64_t first;
  std::int64_t end;
};

double end_of_entry(std::span<const double> starts, std::size_t entry, double file_seconds) {
  return entry + 1 < starts.size() ? std::min(starts[entry + 1], file_seconds) : file_seconds;
}

std::vector<Stretch> stretches_to_analyse(const Input& input, std::span<const double> starts,
                                          const std::optional<Excerpt>& excerpt) {
  // Only an excerpt, which slides back from the end, needs to know where the last entry ends.
  const double file_seconds =
      excerpt ? summarise(input, Extent::whole).duration_seconds : max_duration_hours * 3600.0;
  std::vector<Stretch> stretches;
  for (std::size_t entry = 0; entry < starts.size(); ++entry) {
    double start = starts[entry];
    double end = std::max(start, end_of_entry(starts, entry, file_seconds));
    if (excerpt) {
      start += excerpt->start_within(end - start);
      end = std::min(end, start + excerpt->length_seconds);
    }
    stretches.push_back({std::llround(start * sample_rate_hz), std::llround(end * sample_rate_hz)});
  }
  return stretches;
}

/// Deals one stream out to its stretches, and holds the frames of only one at a time.
class StretchAnalyser {
 public:
  StretchAnalyser(std::vector<Stretch> stretches, const AnalysisSettings& settings)
      : stretches_(std::move(stretches)), settings_(settings) {}

  void push(std::span<const float> samples) {
    const std::int64_t first = std::exchange(position_, position_ + std::ssize(samples));
    while (tracks_.size() < stretches_.size()) {
      const Stretch& stretch = stretches_[tracks_.size()];
      const std::int64_t from = std::clamp(stretch.first, first, position_);
      const std::int64_t to = std::clamp(stretch.end, from, position_);
      analyser_->push(samples.subspan(from - first, to - from));
      if (stretch.end > position_) return;
      finish_stretch();
    }
  }

  void push_original(std::span<const float> samples, int rate_hz) {
    analyser_->push_original(samples, rate_hz);
  }

  std::vector<TrackAnalysis> finish() && {
    while (tracks_.size() < stretches_.size()) finish_stretch();
    return std::move(tracks_);
  }

 private:
  void finish_stretch() {
    const std::int64_t first = stretches_[tracks_.size()].first;
    try {
      if (first > position_) throw Error(Error::Kind::bad_audio, "it starts after the audio ends");
      tracks_.emplace_back(std::move(*analyser_).finish(1.0 * first / sample_rate_hz));
    } catch (const Error& error) {
      if (error.kind() != Error::Kind::bad_audio) throw;
      tracks_.emplace_back(std::unexpected(error.what()));
    }
    analyser_.emplace(settings_);
  }

  std::vector<Stretch> stretches_;
  AnalysisSettings settings_;
  std::int64_t position_ = 0;
  std::optional<Analyser> analyser_{std::in_place, settings_};
  std::vector<TrackAnalysis> tracks_;
};

}  // namespace

Analysis analyse(const Input& input, const AnalysisSettings& settings) {
  Analyser analyser(settings);
  AudioInfo audio = decode(
      input, settings.excerpt, [&](std::span<const float> samples) { analyser.push(samples); },
      std::bind_front(&Analyser::push_original, &analyser));
  Analysis analysis = std::move(analyser).finish(audio.start_seconds);
  analysis.audio = std::move(audio);
  return analysis;
}

FileAnalysis analyse_file(const Input& input, const AnalysisSettings& settings,
                          std::span<const double> starts_seconds) {
  if (starts_seconds.empty()) {
    Analysis whole = analyse(input, settings);
    FileAnalysis file{whole.audio};
    file.tracks.emplace_back(std::move(whole));
    return file;
  }

  StretchAnalyser analyser(stretches_to_analyse(input, starts_seconds, settings.excerpt), settings);
  const AudioInfo audio = decode(
      input, std::nullopt, [&](std::span<const float> samples) { analyser.push(samples); },
      std::bind_front(&StretchAnalyser::push_original, &analyser));
  FileAnalysis file{audio, std::move(analyser).finish()};
  for (auto [entry, analysis] : std::views::enumerate(file.tracks)) {
    if (!analysis) continue;
    analysis->audio = audio;
    analysis->audio.duration_seconds =
        end_of_entry(starts_seconds, entry, audio.duration_seconds) - starts_seconds[entry];
    analysis->audio.hash = cue_entry_hash(audio.hash, starts_seconds[entry]);
  }
  if (std::ranges::none_of(file.tracks, &TrackAnalysis::has_value)) {
    throw Error(Error::Kind::bad_audio, file.tracks.front().error());
  }
  return file;
}

Detail find_detail(const Input& input, const Excerpt& excerpt) {
  FrameAnalyser analyser;
  const AudioInfo audio =
      decode(input, excerpt, [&](std::span<const float> samples) { analyser.push(samples); });
  Detail detail = find_detail(std::move(analyser).finish(audio.start_seconds));
  detail.audio_hash = audio.hash;
  return detail;
}

Survey survey(const Input& input) {
  Surveyor surveyor;
  decode(input, std::nullopt, std::bind_front(&Surveyor::push, &surveyor));
  return std::move(surveyor).finish();
}

}  // namespace akin
