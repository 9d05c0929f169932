#include "common/match/placements.h"

#include <algorithm>
#include <cmath>
#include <ranges>

#include "common/dsp/sorting.h"
#include "common/features/landmarks/agreement.h"
#include "common/features/landmarks/landmarks.h"

namespace akin {
namespace {

constexpr std::size_t least_common_landmarks = 4;
constexpr std::size_t max_placements = 5;

/// A landmark that either track repeats more often than this says little, at a great cost.
constexpr std::size_t max_repeats = 16;

constexpr double largest_speed_change = 0.09;

/// Over half a window, and at the highest peaks, half of this is still within a trace's tolerance.
constexpr double speed_step = 0.005;

/// The strongest peaks are the likeliest to be stored.
constexpr int worst_rank = 30;

constexpr int half_bits = 32;
constexpr std::uint32_t high_half(std::uint64_t key) { return key >> half_bits; }
constexpr std::int32_t low_half(std::uint64_t key) { return static_cast<std::int32_t>(key); }

/// In rising order. Each has a hash in its high bits, and a frame in its low ones.
std::vector<std::uint64_t> sorted_landmarks(std::span<const Peak> peaks) {
  std::vector<std::uint64_t> keys;
  for (const Landmark& landmark : stored_landmarks(peaks))
    keys.push_back(std::uint64_t{landmark.hash} << half_bits | landmark.frame);
  sort_keys(keys);
  return keys;
}

/// Removes those with the first's hash from `keys`, and returns them.
std::span<const std::uint64_t> take_run(std::span<const std::uint64_t>& keys) {
  const auto end = std::ranges::find_if(
      keys, [&](std::uint64_t key) { return high_half(key) != high_half(keys[0]); });
  const std::span run(keys.begin(), end);
  keys = keys.subspan(run.size());
  return run;
}

/// Counts the pairs of peaks at one frequency for each lag: a Hough transform.
class LagCounter {
 public:
  /// Neither is empty.
  LagCounter(std::span<const Peak> track, std::span<const Peak> heard)
      : by_tone_(std::from_range, track),
        first_(track.front().frame),
        centre_((heard.front().frame + heard.back().frame) / 2),
        margin_(heard.back().frame - heard.front().frame + 2),
        counts_(track.back().frame - first_ + 2 * margin_ + 1) {
    std::ranges::sort(by_tone_, {}, &Peak::tone);
    std::ranges::copy_if(heard, std::back_inserter(heard_),
                         [](const Peak& peak) { return peak.rank < worst_rank; });
    for (int tone = 0; tone < 2 * end_peak_bin * tones_per_bin; ++tone) {
      starts_.push_back(std::ranges::lower_bound(by_tone_, tone, {}, &Peak::tone) -
                        by_tone_.begin());
    }
  }

  void try_speed(double tempo_ratio, double pitch_ratio) {
    constexpr int tone_reach = 2;
    std::ranges::fill(counts_, 0);
    for (const Peak& peak : heard_) {
      const int tone = std::clamp<int>(std::lrint(peak.tone / pitch_ratio), tone_reach,
                                       starts_.size() - tone_reach - 2);
      const long shift = margin_ - first_ - std::lrint((peak.frame - centre_) * tempo_ratio);
      for (int i = starts_[tone - tone_reach]; i < starts_[tone + tone_reach + 1]; ++i)
        ++counts_[by_tone_[i].frame + shift];
    }
    const auto count_at = [&](std::size_t lag) -> std::int16_t {
      return counts_[lag - 1] + counts_[lag] + counts_[lag + 1];
    };
    std::int16_t most = 0;
    for (std::size_t lag = 1; lag + 1 < counts_.size(); ++lag) most = std::max(most, count_at(lag));
    if (most <= most_) return;
    most_ = most;
    int lag = 1;
    while (count_at(lag) != most) ++lag;
    best_ = {static_cast<double>(centre_), static_cast<double>(lag - margin_ + first_), tempo_ratio,
             pitch_ratio};
  }

  const std::optional<Placement>& best() const { return best_; }

 private:
  std::vector<Peak> by_tone_;  // The track's.
  std::vector<int> starts_;    // Where each tone begins there.
  std::vector<Peak> heard_;
  int first_;
  int centre_;
  int margin_;
  std::vector<std::int16_t> counts_;
  int most_ = 0;
  std::optional<Placement> best_;
};

}  // namespace

std::vector<Placement> place_by_landmarks(std::span<const Peak> track,
                                          std::span<const Peak> other) {
  const std::vector track_keys = sorted_landmarks(track);
  const std::vector other_keys = sorted_landmarks(other);
  constexpr std::int64_t lag_bias = 1 << 30;
  // Each has a lag in its high bits, and a frame of the track in its low ones.
  std::vector<std::uint64_t> lags;
  for (std::span<const std::uint64_t> a = track_keys, b = other_keys; !a.empty() && !b.empty();) {
    if (high_half(a[0]) != high_half(b[0])) {
      take_run(a[0] < b[0] ? a : b);
      continue;
    }
    const auto in_track = take_run(a) | std::views::take(max_repeats);
    const auto in_other = take_run(b) | std::views::take(max_repeats);
    for (const auto [x, y] : std::views::cartesian_product(in_track, in_other)) {
      lags.push_back((lag_bias + low_half(y) - low_half(x)) << half_bits | low_half(x));
    }
  }
  sort_keys(lags);
  std::vector<Placement> placements;
  for (const auto& [lag, track_frame, count] :
       find_agreements(lags, least_common_landmarks) | std::views::take(max_placements)) {
    placements.push_back(
        {static_cast<double>(lag - lag_bias + track_frame), static_cast<double>(track_frame)});
  }
  return placements;
}

std::optional<Placement> place_at_any_speed(std::span<const Peak> track,
                                            std::span<const Peak> heard, int semitones) {
  if (track.empty() || heard.empty()) return std::nullopt;
  LagCounter counter(track, heard);
  constexpr int steps = largest_speed_change / speed_step;
  for (int step = -steps; step <= steps; ++step) {
    const double speed = 1 + step * speed_step;
    // Each has its own tuning, so the semitones may be out by one.
    if (std::abs(12 * std::log2(speed) - semitones) < 1) counter.try_speed(speed, speed);
    counter.try_speed(speed, std::exp2(semitones / 12.0));
  }
  return counter.best();
}

}  // namespace akin
