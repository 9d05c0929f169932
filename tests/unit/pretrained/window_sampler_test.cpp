#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include <numeric>

#include "common/pretrained/window_sampler.h"

namespace akin::testing {
namespace {

using Windows = std::vector<WindowSampler::Window>;

/// Of a stream that counts up from 1, and comes in pieces.
Windows sample(std::size_t samples, std::size_t piece) {
  std::vector<float> stream(samples);
  std::ranges::iota(stream, 1);
  WindowSampler sampler(100, 10);
  for (const auto some : stream | std::views::chunk(piece)) sampler.push(some);
  return std::move(sampler).finish();
}

RC_GTEST_PROP(WindowSampler, SpreadsWholeWindowsOverAStreamHoweverItArrives, ()) {
  const auto samples = *rc::gen::inRange<std::size_t>(1000, 200'000);
  const Windows windows = sample(samples, *rc::gen::inRange<std::size_t>(1, 5000));
  RC_ASSERT(windows == sample(samples, samples));
  RC_ASSERT(windows.size() == 10U);
  for (const auto& [i, window] : std::views::enumerate(windows)) {
    RC_ASSERT(window.back() - window.front() + 1 == window.size());
    RC_ASSERT(std::abs((window.front() + 50) / samples - (i + 0.5) / 10) < 0.1);
  }
}

TEST(WindowSampler, TakesWhatAShortStreamHas) {
  EXPECT_EQ(sample(30, 7).at(0).size(), 30);
  EXPECT_EQ(sample(200, 7).size(), 3);
}

TEST(WindowSampler, PassesOverSilence) {
  WindowSampler sampler(100, 10);
  sampler.push(std::vector(100'000, 0.0F));
  sampler.push(std::vector(1000, 1.0F));
  for (const auto& window : std::move(sampler).finish()) EXPECT_EQ(window.back(), 1);
}

}  // namespace
}  // namespace akin::testing
