#include "common/dsp/kernels.h"

#include <gtest/gtest.h>
#include <rapidcheck.h>

#include <cmath>
#include <numeric>

#include "common/dsp/byte_products.h"
#include "common/dsp/half.h"
#include "common/dsp/narrow_product.h"
#include "tests/support/signals.h"

namespace akin::testing {
namespace {

/// Lengths that leave every possible remainder after whole vectors.
constexpr std::size_t longest = 70;

Signal values(std::size_t count, unsigned seed) {
  Signal signal = noise(1, seed, 1);
  signal.resize(count);
  return signal;
}

TEST(Kernels, SumsMatchPlainLoopsAtEveryLength) {
  for (std::size_t count = 0; count <= longest; ++count) {
    const Signal a = values(count, 1);
    const Signal b = values(count, 2);
    const double product = std::inner_product(a.begin(), a.end(), b.begin(), 0.0);
    EXPECT_NEAR(dot(a, b), product, 1e-5);
    EXPECT_NEAR(dot(a, to_half(b)), product, 5e-3);
    EXPECT_NEAR(sum(a), std::accumulate(a.begin(), a.end(), 0.0), 1e-5);
  }
}

TEST(Kernels, LogarithmsAndPowersMatchTheStandardLibrary) {
  Signal power = values(longest, 1);
  multiply(power, power, power);
  power[3] = 0;
  Signal decibels(longest);
  to_decibels(power, 1e-10F, decibels);
  Signal raised = power;
  raise(raised, 0.7F);
  for (std::size_t i = 0; i < longest; ++i) {
    EXPECT_NEAR(decibels[i], 10 * std::log10(std::max(power[i], 1e-10F)), 1e-4);
    EXPECT_NEAR(raised[i], std::pow(power[i], 0.7F), 1e-6);
  }
}

TEST(Half, KeepsThreeDigitsAndStaysFinite) {
  const Signal rounded = to_float(to_half(Signal{0, 1, -3.14159F, 1e9F}));
  EXPECT_EQ(rounded, (Signal{0, 1, -3.140625F, 65504}));
}

TEST(NarrowProduct, WeighsAndAddsRows) {
  EXPECT_TRUE(rc::check([] {
    std::vector<NarrowRow> rows(*rc::gen::inRange(0, 6));
    std::vector<NarrowRow> out(*rc::gen::inRange(0, 20));
    constexpr std::size_t stride = 7;
    std::vector<float> weights(out.size() * stride);
    for (float& weight : weights) weight = *rc::gen::inRange(-9, 10);
    for (NarrowRow& row : rows) std::iota(row.begin(), row.end(), *rc::gen::inRange(-9, 10));
    narrow_product(weights.data(), stride, rows, out);
    for (std::size_t i = 0; i < out.size(); ++i) {
      NarrowRow expected{};
      for (std::size_t row = 0; row < rows.size(); ++row) {
        add_scaled(expected, rows[row], weights[i * stride + row]);
      }
      RC_ASSERT(out[i] == expected);
    }
  }));
}

TEST(ByteProducts, ListExactlyThoseOverTheThreshold) {
  EXPECT_TRUE(rc::check([] {
    const std::size_t length = code_length_step * *rc::gen::inRange(1, 5);
    const std::size_t count = *rc::gen::inRange(0, 40);
    const auto query =
        *rc::gen::container<std::vector<std::int16_t>>(length, rc::gen::arbitrary<std::int16_t>());
    const auto codes = *rc::gen::container<std::vector<std::uint8_t>>(
        count * length, rc::gen::arbitrary<std::uint8_t>());

    std::vector<ByteProduct> listed(count);
    listed.resize(products_over(query, codes, 0, listed.data()));
    auto next = listed.begin();
    for (std::size_t i = 0; i < count; ++i) {
      const int product = std::inner_product(query.begin(), query.end(), &codes[i * length], 0);
      if (product <= 0) continue;
      RC_ASSERT(next != listed.end() && next->position == i && next->product == product);
      ++next;
    }
    RC_ASSERT(next == listed.end());
  }));
}

}  // namespace
}  // namespace akin::testing
