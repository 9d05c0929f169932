#include "common/features/rhythm.h"

#include "common/features/beat_tracker.h"
#include "common/features/onset_strength.h"
#include "common/features/tempo.h"

namespace akin {

Rhythm find_rhythm(const Frames& frames) {
  constexpr float tapping_bpm = 120;
  constexpr float fast_bpm = 240;
  const std::vector<float> onsets = onset_strength(frames);
  const float tempo_bpm = estimate_tempo(onsets, tapping_bpm);
  if (tempo_bpm == 0) return {};
  const auto beat_times = [&](float bpm) {
    std::vector<double> times = track_beats(onsets, bpm);
    for (double& time : times) time = frames.start_seconds + time / frames_per_second;
    return times;
  };
  return {tempo_bpm, tempo_bpm < tapping_bpm ? tempo_bpm * 2 : tempo_bpm / 2, beat_times(tempo_bpm),
          beat_times(estimate_tempo(onsets, fast_bpm))};
}

}  // namespace akin
