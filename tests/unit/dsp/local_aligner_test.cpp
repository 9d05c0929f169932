#include "common/dsp/local_aligner.h"

#include <gtest/gtest.h>
#include <rapidcheck.h>

#include <algorithm>
#include <cmath>

#include "common/dsp/linear_algebra.h"
#include "common/dsp/statistics.h"
#include "tests/support/signals.h"

namespace akin::testing {
namespace {

constexpr std::size_t depth = 24;
constexpr float variance_floor = 0.05F;
constexpr LocalAligner::Costs costs{.cell = 0.6F, .warp = 0.8F};

Matrix random_rows(std::size_t rows, unsigned seed) {
  Signal values = noise(1, seed, 1);
  values.resize(rows * depth);
  return {values, depth};
}

/// The definition, cell by cell.
float plain_total(const Matrix& a, const Matrix& b) {
  Matrix cells = row_products(a, b);
  for (std::size_t i = 0; i + 1 < a.rows(); ++i) {
    for (std::size_t j = 0; j + 1 < b.rows(); ++j) cells(i, j) += cells(i + 1, j + 1);
  }
  const auto standardised = [](const Matrix& values) {
    Matrix scores = centred(values);
    const std::vector<float> variances = column_variances(values);
    for (std::size_t i = 0; i < scores.values().size(); ++i) {
      scores.values()[i] /= std::sqrt(variances[i % scores.columns()] + variance_floor);
    }
    return scores;
  };
  const Matrix in_column = standardised(cells);
  const Matrix in_row = standardised(transposed(cells));
  Matrix totals(a.rows() + 2, b.rows() + 2);
  for (std::size_t i = 0; i < a.rows(); ++i) {
    for (std::size_t j = 0; j < b.rows(); ++j) {
      const float before = std::max(
          {totals(i + 1, j + 1), totals(i, j + 1) - costs.warp, totals(i + 1, j) - costs.warp});
      totals(i + 2, j + 2) =
          std::max(0.0F, before + std::min(in_column(i, j), in_row(j, i)) - costs.cell);
    }
  }
  return std::ranges::max(totals.values());
}

TEST(LocalAligner, AgreesWithTheDefinitionAtAnySizeAfterAnyOther) {
  LocalAligner aligner;
  EXPECT_TRUE(rc::check([&](unsigned seed) {
    const auto rows = rc::gen::inRange<std::size_t>(1, 100);
    const Matrix a = random_rows(*rows, seed);
    const Matrix b = random_rows(*rows, seed + 1);
    aligner.compare(a, b, variance_floor);
    RC_ASSERT(std::abs(aligner.align(costs).total - plain_total(a, b)) < 0.01F);
  }));
}

TEST(LocalAligner, FollowsACopiedStretchAcrossASkippedRow) {
  const Matrix a = random_rows(90, 1);
  Matrix b = random_rows(70, 2);
  for (std::size_t i = 0; i < 30; ++i)
    std::ranges::copy(a.row(40 + i + i / 15), b.row(10 + i).begin());
  LocalAligner aligner;
  aligner.compare(a, b, variance_floor);
  const std::vector<Cell> path = aligner.align({.cell = 2, .warp = 1}).path;
  EXPECT_NEAR(path.size(), 30, 2);
  EXPECT_EQ(std::ranges::count(path, Cell{45, 15}), 1);
  EXPECT_EQ(std::ranges::count(path, Cell{66, 35}), 1);
}

}  // namespace
}  // namespace akin::testing
