#include "common/features/rhythm/rhythm.h"

#include <algorithm>
#include <cmath>
#include <span>

#include "common/features/rhythm/beat_tracker.h"
#include "common/features/rhythm/kick_drum.h"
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

struct Pulse {
  Metre metre;
  std::vector<double> beat_frames;
};

/// The likeliest pulse, unless kicks mark twice its tempo, or the other half of each beat.
Pulse find_pulse(const Frames& frames, std::span<const float> onsets, const Tempogram& tempogram) {
  const auto follow = [&](const Metre& metre) {
    return Pulse{metre,
                 track_beats(onsets, follow_tempo(tempogram, metre.beat_bin, onsets.size()))};
  };
  Pulse likeliest = follow(find_metre(tempogram));

  const bool is_slow = bpm_of_bin(likeliest.metre.beat_bin) < slowest_dance_bpm;
  const int dance_bin = likeliest.metre.beat_bin + (is_slow ? tempo_bins_per_octave : 0);
  if (const float bpm = bpm_of_bin(dance_bin); bpm < slowest_dance_bpm || bpm > fastest_dance_bpm)
    return likeliest;

  Pulse dance = is_slow ? follow(metre_around(tempogram, dance_bin)) : likeliest;
  if (has_kick_on_every_beat(frames, dance.beat_frames)) return dance;
  dance.beat_frames = off_beats(dance.beat_frames);
  return has_kick_on_every_beat(frames, dance.beat_frames) ? dance : likeliest;
}

}  // namespace

Rhythm find_rhythm(const Frames& frames) {
  const OnsetStrength onsets = find_onset_strength(frames);
  const Tempogram tempogram = find_tempogram(onsets.by_register);
  const auto [metre, beat_frames] = find_pulse(frames, onsets.overall, tempogram);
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
