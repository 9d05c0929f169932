#include "common/snapshot/track_cache.h"

#include <gtest/gtest.h>

#include "common/catalog/track_writes.h"
#include "tests/support/folder.h"

namespace akin::testing {
namespace {

TEST(TrackCache, KeepsTheLatestTracksThatFit) {
  const TemporaryFolder folder;
  Catalog catalog = Catalog::open_or_create(folder / "db", {});
  write_in_batches(catalog, 3, 3, [&](std::size_t i) {
    add_track(catalog,
              {.id = std::to_string(i + 1),
               .is_upload = true,
               .metadata = {{"lyrics", std::string(10'000, 'a')}}},
              {});
  });
  const TrackCache cache(25'000);
  const auto first = cache.read(catalog, 1);
  const auto second = cache.read(catalog, 2);
  EXPECT_EQ(second->id, "2");
  EXPECT_EQ(cache.read(catalog, 1), first);

  cache.read(catalog, 3);
  EXPECT_EQ(cache.read(catalog, 2), second);
  EXPECT_NE(cache.read(catalog, 1), first);
  EXPECT_EQ(TrackCache(10).read(catalog, 1)->id, "1");
}

}  // namespace
}  // namespace akin::testing
