#include "common/features/beat_tracker.h"

#include <algorithm>
#include <cmath>

#include "common/dsp/kernels.h"
#include "common/features/frames.h"

namespace akin {

std::vector<double> track_beats(std::span<const float> onsets, float tempo_bpm) {
  constexpr float tightness = 100;
  const float period = 60 * frames_per_second / tempo_bpm;
  const int shortest = std::lround(period * 0.7F);
  const int longest = std::lround(period * 1.4F);
  const int count = static_cast<int>(onsets.size());
  const float unit = std::sqrt(dot(onsets, onsets) / count);
  std::vector<float> cost(longest + 1);
  for (int gap = shortest; gap <= longest; ++gap) {
    cost[gap] = unit * tightness * std::pow(std::log(gap / period), 2.0F);
  }

  std::vector<float> score(onsets.begin(), onsets.end());
  std::vector<int> previous(count, -1);
  for (int frame = 0; frame < count; ++frame) {
    float best = 0;
    for (int gap = shortest; gap <= std::min(longest, frame); ++gap) {
      if (score[frame - gap] - cost[gap] > best) {
        best = score[frame - gap] - cost[gap];
        previous[frame] = frame - gap;
      }
    }
    score[frame] += best;
  }

  std::vector<double> beats;
  const auto last = std::max_element(score.end() - std::min(longest, count), score.end());
  for (auto frame = last - score.begin(); frame >= 0; frame = previous[frame]) {
    beats.push_back(frame);
  }
  std::ranges::reverse(beats);
  return beats;
}

}  // namespace akin
