#include "common/features/frames/stft.h"

namespace akin {

Stft::Stft() : spectrum_(window_samples), pending_(window_samples / 2), power_(spectrum_bins) {}

void Stft::push(std::span<const float> samples, const SpectrumSink& sink) {
  pending_.append_range(samples);
  std::size_t used = 0;
  for (; used + window_samples <= pending_.size(); used += hop_samples) {
    spectrum_.compute(std::span(pending_).subspan(used, window_samples), power_);
    sink(power_);
  }
  pending_.erase(pending_.begin(), pending_.begin() + used);
}

}  // namespace akin
