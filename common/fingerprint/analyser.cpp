#include "common/fingerprint/analyser.h"

#include "common/features/harmony/key.h"
#include "common/features/harmony/notes.h"
#include "common/features/rhythm/rhythm.h"

namespace akin {

Analyser::Analyser(const AnalysisSettings& settings, Outputs outputs)
    : frames_([this](std::span<const float> power) {
        for (const auto& [output, extractor] : extractors_) extractor->take_spectrum(power);
      }) {
  for (const Output* output : outputs) {
    if (output->is_made_with(settings)) extractors_[output] = output->make_extractor(settings);
  }
}

void Analyser::push(std::span<const float> samples) {
  for (const auto& [output, extractor] : extractors_) extractor->take_samples(samples);
  frames_.push(samples);
}

void Analyser::push_original(std::span<const float> samples, int rate_hz) {
  for (const auto& [output, extractor] : extractors_) extractor->take_original(samples, rate_hz);
}

Analysis Analyser::finish(double start_seconds) && {
  const Frames frames = std::move(frames_).finish(start_seconds);
  const Notes notes = find_notes(frames.pitch);
  const Rhythm rhythm = find_rhythm(frames);
  const std::optional<Key> key = find_key(notes);

  Analysis analysis{.tempo_bpm = rhythm.tempo_bpm,
                    .key = key ? to_string(*key) : "",
                    .beat_times = rhythm.beat_times};
  for (const auto& [output, extractor] : extractors_) {
    analysis.fingerprint[output] = extractor->finish({frames, notes, rhythm, key});
  }
  return analysis;
}

}  // namespace akin
