#include "common/features/tempo.h"

#include <algorithm>
#include <cmath>
#include <vector>

#include "common/dsp/kernels.h"
#include "common/features/frames.h"

namespace akin {

float estimate_tempo(std::span<const float> onsets, float prior_bpm) {
  constexpr std::size_t min_lag = 6;
  constexpr std::size_t max_lag = 86;
  std::vector<float> centred(onsets.begin(), onsets.end());
  const float mean = sum(centred) / centred.size();
  for (float& value : centred) value -= mean;
  const std::span<const float> all = centred;
  float best = 0;
  float best_bpm = 0;
  for (std::size_t lag = min_lag; lag < std::min(max_lag, all.size()); ++lag) {
    const float bpm = 60 * frames_per_second / lag;
    const float octaves = std::log2(bpm / prior_bpm);
    const float score =
        dot(all.subspan(lag), all.first(all.size() - lag)) * std::exp(-octaves * octaves);
    if (score > best) {
      best = score;
      best_bpm = bpm;
    }
  }
  return best_bpm;
}

}  // namespace akin
