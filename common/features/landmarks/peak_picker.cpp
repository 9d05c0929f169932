#include "common/features/landmarks/peak_picker.h"

#include <algorithm>
#include <cmath>
#include <ranges>

#include "common/dsp/kernels.h"

namespace akin {
namespace {

/// Levels are in dB over this power, which is about that of 16-bit dither in one bin.
constexpr float silent_power = 1e-7F;

// An onset is placed more exactly in time than a held note, and a room blurs it less. So a bin is
// discounted by a share of its level in the moments before.
constexpr float past_share = 0.55F;
constexpr float past_decay = 0.9F;

/// Music is weaker at high frequencies, which would otherwise get no peaks.
constexpr float tilt_db_per_octave = 2.2F;

constexpr float steps_per_db = 4;

/// One frame may have only a share of a second's peaks, or a loud drum would take them all.
constexpr int least_moments_per_second = 5;

/// Peaks compete with those this many frames before and after.
constexpr int rank_reach = frames_per_second / 2;

/// The top of the parabola through a bin and its neighbours.
std::uint16_t tone_at(std::span<const float> level, int bin) {
  const float rise = level[bin] - level[bin - 1];
  const float fall = level[bin] - level[bin + 1];
  const float shift =
      rise + fall > 0 ? std::clamp(0.5F * (rise - fall) / (rise + fall), -1.0F, 1.0F) : 0;
  return std::lrint((bin + shift) * tones_per_bin);
}

}  // namespace

void PeakPicker::push(std::span<const float> power) {
  static const Row tilt = [] {
    Row gains{};
    for (int bin = first_peak_bin - bin_reach; bin < columns; ++bin)
      gains[bin] = tilt_db_per_octave * std::log2(bin);
    return gains;
  }();
  Frame& frame = recent(frames_);
  to_decibels(power.first(columns), silent_power, frame.level);
  const float silent_db = 10 * std::log10(silent_power);
  for (float& level : frame.level) level -= silent_db;
  if (frames_ == 0) past_ = frame.level;
  for (int bin = 0; bin < columns; ++bin) {
    frame.strength[bin] = frame.level[bin] - past_share * past_[bin] + tilt[bin];
    past_[bin] += (1 - past_decay) * (frame.level[bin] - past_[bin]);
  }
  for (int bin = first_peak_bin; bin < end_peak_bin; ++bin) {
    float greatest = frame.strength[bin];
    for (int near = 1; near <= bin_reach; ++near) {
      greatest =
          std::max(greatest, std::max(frame.strength[bin - near], frame.strength[bin + near]));
    }
    frame.nearby[bin] = greatest;
  }
  advance();
}

std::vector<Peak> PeakPicker::finish() && {
  for (int i = 0; i < frame_reach + rank_reach; ++i) {
    recent(frames_) = {};
    advance();
  }
  return std::move(peaks_);
}

void PeakPicker::advance() {
  const int settled = frames_++ - frame_reach;
  if (settled < 0) return;
  find_candidates(settled);
  keep_strongest(settled - rank_reach);
}

void PeakPicker::find_candidates(int frame) {
  Row greatest = recent_[0].nearby;
  for (const Frame& other : std::span(recent_).subspan(1)) {
    for (int bin = 0; bin < columns; ++bin)
      greatest[bin] = std::max(greatest[bin], other.nearby[bin]);
  }
  const auto& [level, strength, nearby] = recent(frame);
  std::vector<Candidate>& found = in_frame_;
  found.clear();
  for (int bin = first_peak_bin; bin < end_peak_bin; ++bin) {
    if (strength[bin] >= greatest[bin] && level[bin] > 1) [[unlikely]] {
      found.push_back({{frame, tone_at(level, bin)},
                       static_cast<int>(std::clamp<float>(
                           strength_steps - steps_per_db * strength[bin], 0, strength_steps - 1))});
    }
  }
  const std::size_t most = peaks_per_second_ / least_moments_per_second;
  if (found.size() > most)
    std::ranges::nth_element(found, found.begin() + most, {},
                             [](const Candidate& c) { return std::pair(c.step, c.peak.tone); });
  for (const Candidate& candidate : found | std::views::take(most)) {
    candidates_.push_back(candidate);
    ++counts_[candidate.step];
  }
}

void PeakPicker::keep_strongest(int frame) {
  for (; !candidates_.empty() && candidates_.front().peak.frame < frame - rank_reach;
       candidates_.pop_front()) {
    --counts_[candidates_.front().step];
  }
  std::array<int, strength_steps> ranks;  // Of the steps before `end`.
  int end = 0;
  for (int stronger = 0; end < strength_steps && stronger + counts_[end] <= peaks_per_second_;
       stronger += counts_[end++]) {
    ranks[end] = stronger;
  }
  const auto frame_of = [](const Candidate& candidate) { return candidate.peak.frame; };
  for (const auto& [peak, step] : std::ranges::equal_range(candidates_, frame, {}, frame_of)) {
    if (step < end) peaks_.push_back({frame, peak.tone, static_cast<std::uint16_t>(ranks[step])});
  }
}

}  // namespace akin
