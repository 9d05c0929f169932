#include "common/pretrained/window_sampler.h"

#include <algorithm>
#include <utility>

#include "common/dsp/kernels.h"

namespace akin {
namespace {

/// 80 dB under full scale.
constexpr float silent_power = 1e-8F;

/// Keeping more than are wanted lets the choice among them be nearly even.
constexpr std::size_t kept_per_wanted = 4;

}  // namespace

void WindowSampler::push(std::span<const float> samples) {
  while (!samples.empty()) {
    const std::size_t taken = std::min(samples.size(), length_ - current_.size());
    current_.append_range(samples.first(taken));
    samples = samples.subspan(taken);
    if (current_.size() == length_) end_window();
  }
}

void WindowSampler::end_window() {
  const bool has_sound = dot(current_, current_) > silent_power * current_.size();
  if (has_sound && count_++ % stride_ == 0) kept_.push_back(current_);
  current_.erase(current_.begin(), current_.begin() + std::min(current_.size(), length_ / 2));
  if (kept_.size() < kept_per_wanted * wanted_) return;
  for (std::size_t i = 1; 2 * i < kept_.size(); ++i) kept_[i] = std::move(kept_[2 * i]);
  kept_.resize(kept_.size() / 2);
  stride_ *= 2;
}

std::vector<WindowSampler::Window> WindowSampler::finish() && {
  if (kept_.empty() || 4 * current_.size() >= 3 * length_) end_window();
  if (kept_.empty()) kept_.emplace_back();
  std::vector<Window> chosen(std::min(wanted_, kept_.size()));
  for (std::size_t i = 0; i < chosen.size(); ++i) {
    chosen[i] = std::move(kept_[(2 * i + 1) * kept_.size() / (2 * chosen.size())]);
  }
  return chosen;
}

}  // namespace akin
