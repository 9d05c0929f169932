#include "common/compare/time_warp.h"

#include <gtest/gtest.h>

#include <vector>

namespace akin {
namespace {

constexpr WarpCosts costs{.warp = 0.25F, .jump = 2};

/// 1 in the given column of each row, and -10 elsewhere.
float total_along(const std::vector<std::size_t>& columns) {
  Matrix similarity(columns.size(), 10);
  for (float& cell : similarity.values()) cell = -10;
  for (std::size_t row = 0; row < columns.size(); ++row) similarity(row, columns[row]) = 1;
  return warped_total(similarity, costs);
}

TEST(TimeWarp, StartsAndEndsAnywhereForNothing) { EXPECT_EQ(total_along({4, 5, 6, 7}), 4); }

TEST(TimeWarp, PaysForEachSkippedRowOrColumn) {
  EXPECT_EQ(total_along({0, 2, 4, 6}), 4 - 3 * costs.warp);
  EXPECT_EQ(total_along({0, 0, 1, 1}), 4 - 2 * costs.warp);
}

TEST(TimeWarp, JumpsToARepeatAndCannotStandStill) {
  EXPECT_EQ(total_along({5, 6, 0, 1}), 4 - costs.jump);
  EXPECT_EQ(total_along({3, 3, 3}), 3 - costs.warp - costs.jump);
}

}  // namespace
}  // namespace akin
