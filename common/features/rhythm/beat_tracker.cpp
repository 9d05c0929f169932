#include "common/features/rhythm/beat_tracker.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "common/dsp/kernels.h"

namespace akin {
namespace {

/// The cost of a gap is this times its squared log ratio to the period, in standard deviations of
/// onset strength. Drift is already in the period, so this can be stiff enough to ride out a
/// syncopated bar.
constexpr float tightness = 300;

/// A gap further than this factor from the period costs more than any onset earns.
constexpr float max_stretch = 1.3F;

constexpr int no_beat = -1;

float standard_deviation(std::span<const float> values) {
  const float mean = sum(values) / values.size();
  return std::sqrt(std::max(dot(values, values) / values.size() - mean * mean, 0.0F));
}

/// The top of the parabola through `frame` and its neighbours, if `frame` is a peak.
double peak_position(std::span<const float> onsets, int frame) {
  if (frame == 0 || frame + 1 == std::ssize(onsets)) return frame;
  const float rise = onsets[frame] - onsets[frame - 1];
  const float fall = onsets[frame] - onsets[frame + 1];
  return rise > 0 && fall >= 0 ? frame + 0.5 * (rise - fall) / (rise + fall) : frame;
}

}  // namespace

std::vector<double> track_beats(std::span<const float> onsets, std::span<const float> periods) {
  const int count = static_cast<int>(onsets.size());
  const float deviation = standard_deviation(onsets);
  const float gain = deviation > 0 ? 1 / deviation : 0;
  std::vector<float> log_gap(std::lround(std::ranges::max(periods) * max_stretch) + 1);
  for (std::size_t gap = 1; gap < log_gap.size(); ++gap) log_gap[gap] = std::log(gap);

  // For each frame, the best run of beats that ends there: its score, and its last beat but one.
  std::vector<double> scores(count);
  std::vector<int> previous(count);
  for (int frame = 0; frame < count; ++frame) {
    const float period = periods[frame];
    const float log_period = std::log(period);
    const int longest = std::min(static_cast<int>(period * max_stretch), frame);
    double best = frame < period ? 0 : std::numeric_limits<double>::lowest();
    int best_frame = no_beat;
    for (int gap = static_cast<int>(period / max_stretch); gap <= longest; ++gap) {
      const float error = log_gap[gap] - log_period;
      const double score = scores[frame - gap] - tightness * error * error;
      best_frame = score > best ? frame - gap : best_frame;
      best = std::max(best, score);
    }
    scores[frame] = best + gain * onsets[frame];
    previous[frame] = best_frame;
  }

  const int last_period = std::min(static_cast<int>(std::ceil(periods.back())), count);
  const auto last_beat = std::max_element(scores.end() - last_period, scores.end());
  std::vector<double> beats;
  for (int frame = last_beat - scores.begin(); frame != no_beat; frame = previous[frame]) {
    beats.push_back(peak_position(onsets, frame));
  }
  std::ranges::reverse(beats);
  return beats;
}

}  // namespace akin
