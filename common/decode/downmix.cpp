#include "common/decode/downmix.h"

#include <cmath>

#include "common/core/error.h"
#include "common/dsp/kernels.h"

namespace akin {
namespace {

/// Wide stereo can correlate somewhat below zero, and must still mix as its mono copy does. A
/// channel is inverted below the first of these, and restored above the second.
constexpr double opposed_correlation = -0.6;
constexpr double restored_correlation = -0.4;

double energy_of(std::span<const float> samples) {
  const float energy = dot(samples, samples);
  if (!std::isfinite(energy)) {
    throw Error(Error::Kind::bad_audio, "the audio has samples that are NaN or infinite");
  }
  return energy;
}

}  // namespace

std::span<const float> Downmix::push(std::span<const float* const> channels, std::size_t count) {
  polarities_.resize(channels.size());
  mix_.assign(channels[0], channels[0] + count);
  double mix_energy = energy_of(mix_);
  for (std::size_t i = 1; i < channels.size(); ++i) {
    const std::span channel(channels[i], count);
    const double energy = energy_of(channel);
    const double product = dot(mix_, channel);
    Polarity& polarity = polarities_[i];
    polarity.product += product;
    polarity.energy += energy;
    polarity.mix_energy += mix_energy;
    const double threshold = polarity.sign < 0 ? restored_correlation : opposed_correlation;
    polarity.sign =
        polarity.product < threshold * std::sqrt(polarity.energy * polarity.mix_energy) ? -1 : 1;
    add_scaled(mix_, channel, polarity.sign);
    mix_energy += energy + 2 * polarity.sign * product;
  }
  scale(mix_, 1.0F / channels.size());
  return mix_;
}

}  // namespace akin
