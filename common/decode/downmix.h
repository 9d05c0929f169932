#pragma once

#include <span>
#include <vector>

namespace akin {

/// Averages channels to mono. A channel that opposes those before it is added inverted, because a
/// listener hears it where a plain sum would cancel it.
class Downmix {
 public:
  /// Mixes `count` samples of each channel. The result is valid until the next call. Throws
  /// `bad_audio` on a sample that is not a finite number.
  std::span<const float> push(std::span<const float* const> channels, std::size_t count);

 private:
  /// How a channel has related to the mix of those before it, over the whole stream so far.
  struct Polarity {
    double product = 0;
    double energy = 0;
    double mix_energy = 0;
    float sign = 1;
  };

  std::vector<Polarity> polarities_;
  std::vector<float> mix_;
};

}  // namespace akin
