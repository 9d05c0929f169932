#include "common/core/file_lock.h"

#include <fcntl.h>
#include <gtest/gtest.h>

#include <atomic>
#include <optional>
#include <thread>

#include "tests/support/folder.h"

namespace akin::testing {
namespace {

bool has_waiter(const std::filesystem::path& path) {
  struct flock place{.l_type = F_WRLCK};
  ::fcntl(Descriptor(path, O_RDWR).number(), F_OFD_GETLK, &place);
  return place.l_type != F_UNLCK;
}

TEST(FileLock, AWaiterGoesBeforeAHolderThatAsksAgain) {
  const TemporaryFolder folder;
  const std::filesystem::path path = folder / "lock";
  std::optional<FileLock> lock(path);
  std::atomic<bool> served = false;
  const std::jthread waiter([&] {
    const FileLock own(path);
    served = true;
  });
  while (!has_waiter(path)) std::this_thread::yield();
  lock.emplace(path);
  EXPECT_TRUE(served);
  lock.reset();
}

}  // namespace
}  // namespace akin::testing
