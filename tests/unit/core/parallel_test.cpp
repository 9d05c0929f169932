#include "common/core/parallel.h"

#include <atomic>
#include <thread>

#include "tests/support/errors.h"

namespace akin::testing {
namespace {

TEST(ParallelFor, VisitsEachIndexOnce) {
  std::vector<std::atomic<int>> visits(1000);
  parallel_for(visits.size(), [&](std::size_t i) { ++visits[i]; }, 4);
  for (const std::atomic<int>& count : visits) EXPECT_EQ(count, 1);
}

TEST(ParallelFor, PassesOnAnException) {
  const auto fail_once = [](std::size_t i) {
    if (i == 7) throw Error(Error::Kind::conflict, "seven");
  };
  EXPECT_THAT([&] { parallel_for(100, fail_once, 4); }, Fails(Error::Kind::conflict, "seven"));
}

TEST(ParallelFor, AnInnerLoopStaysOnItsThread) {
  std::atomic<int> strays = 0;
  const auto outer = [&](std::size_t) {
    const auto own = std::this_thread::get_id();
    parallel_for(
        20,
        [&](std::size_t) {
          std::this_thread::sleep_for(std::chrono::microseconds(100));
          strays += std::this_thread::get_id() != own ? 1 : 0;
        },
        4);
  };
  parallel_for(4, outer, 2);
  EXPECT_EQ(strays, 0);
}

}  // namespace
}  // namespace akin::testing
