#include "common/snapshot/copy_groups.h"

#include <gmock/gmock.h>
#include <rapidcheck.h>

namespace akin::testing {
namespace {

using ::testing::ElementsAre;

TEST(CopyGroups, WholeCopiesChainAndPartsAreTheirRelatives) {
  const CopyGroups groups(std::vector<CopyLink>{{9, 2, true}, {1, 2}, {3, 2}, {7, 8}});
  EXPECT_THAT(groups.copies_of(3), ElementsAre(1, 2, 3));
  EXPECT_THAT(groups.relatives_of(3), ElementsAre(1, 2, 3, 9));
  EXPECT_THAT(groups.copies_of(7), ElementsAre(7, 8));
  EXPECT_THAT(groups.relatives_of(5), ElementsAre(5));
  EXPECT_EQ(groups.families().size(), 2);
}

TEST(CopyGroups, AMedleyDoesNotRelateItsSongs) {
  const CopyGroups groups(std::vector<CopyLink>{{1, 3, true}, {2, 3, true}});
  EXPECT_THAT(groups.relatives_of(1), ElementsAre(1, 3));
  EXPECT_EQ(groups.first_of_each({1, 3, 2}), (std::vector<Row>{1, 2}));
}

TEST(CopyGroups, AnyLinksGiveAPartitionThatKeepsWholeCopiesTogether) {
  EXPECT_TRUE(rc::check([] {
    const auto row = rc::gen::inRange<Row>(1, 20);
    const auto links = *rc::gen::container<std::vector<CopyLink>>(
        rc::gen::construct<CopyLink>(row, row, rc::gen::arbitrary<bool>()));
    const CopyGroups groups(links);
    for (const CopyLink& link : links) {
      RC_ASSERT(link.partial || groups.group_of(link.shorter) == groups.group_of(link.longer));
      for (const Row copy : groups.copies_of(link.shorter)) {
        RC_ASSERT(groups.copies_of(copy) == groups.copies_of(link.shorter));
      }
    }
  }));
}

TEST(CopyGroups, KeepsTheFirstOfEachRecordingInAList) {
  const CopyGroups groups(std::vector<CopyLink>{{1, 3}, {3, 1}, {4, 9}});
  EXPECT_EQ(groups.first_of_each({3, 2, 1, 4}), (std::vector<Row>{3, 2, 4}));
}

}  // namespace
}  // namespace akin::testing
