#include "common/core/parallel.h"

#include <atomic>

#include "tests/support/errors.h"

namespace akin::testing {
namespace {

TEST(ParallelFor, VisitsEachIndexOnce) {
  std::vector<std::atomic<int>> visits(1000);
  parallel_for(
      visits.size(), [&](std::size_t i) { ++visits[i]; }, 4);
  for (const std::atomic<int>& count : visits) EXPECT_EQ(count, 1);
}

TEST(ParallelFor, PassesOnAnException) {
  const auto fail_once = [](std::size_t i) {
    if (i == 7) throw Error(Error::Kind::conflict, "seven");
  };
  EXPECT_THAT([&] { parallel_for(100, fail_once, 4); }, Fails(Error::Kind::conflict, "seven"));
}

}  // namespace
}  // namespace akin::testing
