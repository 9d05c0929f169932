#include "common/features/frames/bandwidth.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "common/dsp/kernels.h"

namespace akin {
namespace {

constexpr std::size_t size = 1024;
constexpr std::size_t bins = size / 2 + 1;

constexpr float lowest_cut_hz = 3000;
constexpr float highest_cut_hz = 20'000;

// At a cut, the power falls this many times within a short way, and never comes back. Instruments
// and microphones fade far more slowly.
constexpr float cut_ratio = 60;
constexpr float cut_width_hz = 600;

}  // namespace

BandwidthMeter::BandwidthMeter() : spectrum_(size), total_power_(bins) {}

void BandwidthMeter::push(std::span<const float> samples, int rate_hz) {
  if (rate_hz_ == 0) rate_hz_ = rate_hz;
  while (rate_hz == rate_hz_ && samples.size() > unwanted_) {
    const std::span wanted =
        samples.subspan(unwanted_, std::min(samples.size() - unwanted_, size - window_.size()));
    window_.append_range(wanted);
    samples = samples.subspan(std::exchange(unwanted_, 0) + wanted.size());
    if (window_.size() < size) return;
    std::array<float, bins> power;
    spectrum_.compute(window_, power);
    add_scaled(total_power_, power);
    window_.clear();
    unwanted_ = rate_hz;
  }
  unwanted_ -= std::min(unwanted_, samples.size());
}

float BandwidthMeter::bandwidth_hz() const {
  if (rate_hz_ == 0) return highest_cut_hz;
  const float bin_hz = static_cast<float>(rate_hz_) / size;
  const std::size_t width = std::ceil(cut_width_hz / bin_hz);
  const std::span power(total_power_);
  // From the top down, because a file may have been cut more than once, and the lowest counts.
  float cut_hz = rate_hz_ / 2.0F;
  for (std::size_t bin = bins; bin-- > width && (bin - width) * bin_hz >= lowest_cut_hz;) {
    const std::size_t first_below = bin - std::min(bin, 2 * width);
    const float below = std::ranges::min(power.subspan(first_below, bin - width - first_below + 1));
    if (below > cut_ratio * std::ranges::max(power.subspan(bin))) cut_hz = bin * bin_hz;
  }
  return std::min(cut_hz, highest_cut_hz);
}

}  // namespace akin
