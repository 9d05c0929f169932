#include "common/features/parts.h"

#include <algorithm>
#include <cmath>

#include "common/core/error.h"
#include "common/core/hash.h"
#include "common/features/frames.h"

namespace akin {
namespace {

/// The samples of the file from `first` up to `end`.
struct Stretch {
  std::int64_t first;
  std::int64_t end;
};

double end_of_part(std::span<const double> starts, std::size_t part, double file_seconds) {
  return part + 1 < starts.size() ? std::min(starts[part + 1], file_seconds) : file_seconds;
}

std::vector<Stretch> stretches_to_analyse(const Input& input, std::span<const double> starts,
                                          const std::optional<Excerpt>& excerpt) {
  // Only an excerpt, which slides back from the end, needs to know where the last part ends.
  const double file_seconds =
      excerpt ? summarise(input, Extent::whole).duration_seconds : max_duration_hours * 3600.0;
  std::vector<Stretch> stretches;
  for (std::size_t part = 0; part < starts.size(); ++part) {
    double start = starts[part];
    double end = std::max(start, end_of_part(starts, part, file_seconds));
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
  StretchAnalyser(std::vector<Stretch> stretches, FingerprintKind kind)
      : stretches_(std::move(stretches)), kind_(kind) {}

  void push(std::span<const float> samples) {
    const std::int64_t first = std::exchange(position_, position_ + std::ssize(samples));
    while (parts_.size() < stretches_.size()) {
      const Stretch& stretch = stretches_[parts_.size()];
      const std::int64_t from = std::clamp(stretch.first, first, position_);
      const std::int64_t to = std::clamp(stretch.end, from, position_);
      analyser_->push(samples.subspan(from - first, to - from));
      if (stretch.end > position_) return;
      finish_stretch();
    }
  }

  std::vector<PartAnalysis> finish() && {
    while (parts_.size() < stretches_.size()) finish_stretch();
    return std::move(parts_);
  }

 private:
  void finish_stretch() {
    const std::int64_t first = stretches_[parts_.size()].first;
    try {
      if (first > position_) throw Error(Error::Kind::bad_audio, "it starts after the audio ends");
      parts_.emplace_back(
          analyse_frames(std::move(*analyser_).finish(1.0 * first / sample_rate_hz), kind_));
    } catch (const Error& error) {
      if (error.kind() != Error::Kind::bad_audio) throw;
      parts_.emplace_back(error.what());
    }
    analyser_.emplace();
  }

  std::vector<Stretch> stretches_;
  FingerprintKind kind_;
  std::int64_t position_ = 0;
  std::optional<FrameAnalyser> analyser_{std::in_place};
  std::vector<PartAnalysis> parts_;
};

}  // namespace

std::uint64_t part_hash(std::uint64_t file_hash, double start_seconds) {
  return hash_bytes(std::as_bytes(std::span(&start_seconds, 1)), file_hash);
}

FileAnalysis analyse_parts(const Input& input, const AnalysisSettings& settings,
                           std::span<const double> starts_seconds) {
  if (starts_seconds.empty()) {
    Analysis whole = analyse(input, settings);
    FileAnalysis file{whole.audio};
    file.parts.emplace_back(std::move(whole));
    return file;
  }

  StretchAnalyser analyser(stretches_to_analyse(input, starts_seconds, settings.excerpt),
                           settings.kind);
  const AudioInfo audio =
      decode(input, std::nullopt, [&](std::span<const float> samples) { analyser.push(samples); });
  FileAnalysis file{audio, std::move(analyser).finish()};
  bool usable = false;
  for (std::size_t part = 0; part < file.parts.size(); ++part) {
    auto* analysis = std::get_if<Analysis>(&file.parts[part]);
    if (analysis == nullptr) continue;
    usable = true;
    analysis->audio = audio;
    analysis->audio.duration_seconds =
        end_of_part(starts_seconds, part, audio.duration_seconds) - starts_seconds[part];
    analysis->audio.hash = part_hash(audio.hash, starts_seconds[part]);
  }
  if (!usable) throw Error(Error::Kind::bad_audio, std::get<std::string>(file.parts.front()));
  return file;
}

}  // namespace akin
