#include "common/features/rhythm/rhythm.h"

#include <algorithm>
#include <cmath>
#include <span>

#include "common/features/rhythm/beat_tracker.h"
#include "common/features/rhythm/onset_strength.h"
#include "common/features/rhythm/tempo.h"
#include "common/features/rhythm/tempogram.h"

namespace akin {
namespace {

/// A band rises fastest as a sound enters the window, before the frame that is centred on it.
constexpr double onset_lead_seconds = 0.015;

/// The start and the end of a held tone are two onsets; a third is the first sign of a pulse.
constexpr int min_sounded_beats = 3;

/// Above the ripple of a held tone, and far under the softest note.
constexpr float min_onset_db = 0.02F;

/// Two bars: long enough to average out the timing of single beats.
constexpr std::size_t tempo_span_beats = 8;

bool has_pulse(std::span<const double> beat_frames, std::span<const float> onsets) {
  const auto is_sounded = [&](double frame) { return onsets[std::lround(frame)] > min_onset_db; };
  return std::ranges::count_if(beat_frames, is_sounded) >= min_sounded_beats;
}

/// Takes at least two beats.
float median_tempo_bpm(std::span<const double> beat_times) {
  const std::size_t span = std::min(tempo_span_beats, beat_times.size() - 1);
  std::vector<double> seconds(beat_times.size() - span);
  for (std::size_t beat = 0; beat < seconds.size(); ++beat) {
    seconds[beat] = beat_times[beat + span] - beat_times[beat];
  }
  const auto median = seconds.begin() + seconds.size() / 2;
  std::ranges::nth_element(seconds, median);
  return 60 * span / *median;
}

std::vector<double> divided(std::span<const double> beat_times, int subdivisions) {
  std::vector<double> times;
  for (std::size_t beat = 0; beat + 1 < beat_times.size(); ++beat) {
    for (int subdivision = 0; subdivision < subdivisions; ++subdivision) {
      times.push_back(
          std::lerp(beat_times[beat], beat_times[beat + 1], 1.0 * subdivision / subdivisions));
    }
  }
  times.push_back(beat_times.back());
  return times;
}

}  // namespace

Rhythm find_rhythm(const Frames& frames) {
  const OnsetStrength onsets = find_onset_strength(frames);
  const Tempogram tempogram = find_tempogram(onsets.by_register);
  const Metre metre = find_metre(tempogram);
  const std::vector<float> periods = follow_tempo(tempogram, metre.beat_bin, onsets.overall.size());
  const std::vector<double> beat_frames = track_beats(onsets.overall, periods);
  if (!has_pulse(beat_frames, onsets.overall)) return {};

  Rhythm rhythm;
  for (const double frame : beat_frames) {
    rhythm.beat_times.push_back(frames.start_seconds + frame / frames_per_second +
                                onset_lead_seconds);
  }
  rhythm.tempo_bpm = median_tempo_bpm(rhythm.beat_times);
  rhythm.second_tempo_bpm = rhythm.tempo_bpm * metre.second_ratio;
  rhythm.fast_beat_times = divided(rhythm.beat_times, metre.fast_division);
  return rhythm;
}

}  // namespace akin
