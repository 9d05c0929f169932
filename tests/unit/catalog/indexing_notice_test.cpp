#include "common/catalog/indexing_notice.h"

#include <gtest/gtest.h>

#include "tests/support/folder.h"

namespace akin::testing {
namespace {

TEST(IndexingNotice, StandsUntilTheLastOneEnds) {
  const TemporaryFolder folder;
  const Catalog catalog = Catalog::open_or_create(folder.path(), {});
  EXPECT_FALSE(is_being_indexed(catalog));
  {
    const IndexingNotice first(catalog);
    {
      const IndexingNotice second(catalog);
    }
    EXPECT_TRUE(is_being_indexed(catalog));
  }
  EXPECT_FALSE(is_being_indexed(catalog));
}

}  // namespace
}  // namespace akin::testing
