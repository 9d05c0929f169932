#include "common/fingerprint/survey.h"

#include <algorithm>
#include <array>

#include "common/core/error.h"
#include "common/features/rhythm/rhythm.h"

namespace akin {
namespace {

constexpr std::size_t samples_per_window = Survey::window_seconds * sample_rate_hz;
constexpr std::size_t samples_per_hop = samples_per_window / 2;

/// A shorter window has no passage vector to speak of.
constexpr std::size_t least_window_samples = 9UZ * sample_rate_hz;

}  // namespace

void Surveyor::push(std::span<const float> samples) {
  stft_.push(samples, [this](std::span<const float> power) { picker_.push(power); });
  window_.append_range(samples);
  for (; window_.size() >= samples_per_window; window_start_ += samples_per_hop) {
    analyse_window();
    window_.erase(window_.begin(), window_.begin() + samples_per_hop);
  }
}

Survey Surveyor::finish() && {
  if (window_.size() >= least_window_samples) analyse_window();
  stft_.push(std::array<float, window_samples / 2>{},
             [this](std::span<const float> power) { picker_.push(power); });
  survey_.length_seconds = static_cast<double>(window_start_ + window_.size()) / sample_rate_hz;
  survey_.peaks = std::move(picker_).finish();
  return std::move(survey_);
}

void Surveyor::analyse_window() {
  try {
    FrameAnalyser analyser;
    analyser.push(std::span(window_).first(std::min(window_.size(), samples_per_window)));
    const Frames frames =
        std::move(analyser).finish(static_cast<double>(window_start_) / sample_rate_hz);
    const Notes notes = find_notes(frames.pitch);
    survey_.windows.push_back({find_harmony(frames, notes, {}), find_melody(notes)});
  } catch (const Error& error) {
    if (error.kind() != Error::Kind::bad_audio) throw;
  }
}

Bytes encode(const Survey& survey) {
  BlockWriter writer;
  writer.add_value("length", survey.length_seconds);
  writer.add("peaks", survey.peaks);
  for (const auto& [harmony, melody] : survey.windows) {
    writer.add("harmony", encode(harmony));
    writer.add("melody", encode(melody.value()));
  }
  return std::move(writer).finish();
}

Survey decode_survey(ByteView bytes) {
  const BlockReader reader(bytes);
  Survey survey{reader.value<double>("length"), reader.array<Peak>("peaks")};
  BlockReader::require(
      survey.length_seconds >= 0 && survey.length_seconds <= max_duration_hours * 3600 + 1,
      "length");
  const auto is_within = [&](const Peak& peak) {
    return peak.frame >= 0 && peak.frame <= (survey.length_seconds + 1) * frames_per_second &&
           peak.tone <= end_peak_bin * tones_per_bin;
  };
  BlockReader::require(std::ranges::all_of(survey.peaks, is_within) &&
                           std::ranges::is_sorted(survey.peaks, {}, &Peak::frame),
                       "peaks");
  for (const auto& [name, data] : reader.blocks()) {
    if (name == "harmony") survey.windows.push_back({decode_harmony(data)});
    if (name == "melody" && !survey.windows.empty())
      survey.windows.back().melody = decode_melody(data);
  }
  return survey;
}

}  // namespace akin
