#include "common/model/plane.h"

#include <gmock/gmock.h>

namespace akin::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::FloatNear;

TEST(Plane, FollowsTheTwoWidestDirectionsFromTheMean) {
  // Around (5, 5, 5): 2 either way along the third axis, and 1 along the first.
  const Plane plane(Matrix({5, 5, 7, 5, 5, 3, 6, 5, 5, 4, 5, 5}, 3));
  EXPECT_THAT(plane.explained_variance(), ElementsAre(FloatNear(0.8, 1e-4), FloatNear(0.2, 1e-4)));
  EXPECT_THAT(plane.place(std::array{4.0F, 9.0F, 8.0F}),
              ElementsAre(FloatNear(3, 1e-4), FloatNear(-1, 1e-4)));
}

TEST(Plane, TooFewTracksLieAtTheOrigin) {
  for (const Matrix& vectors : {Matrix(0, 2), Matrix({1, 2}, 2)}) {
    const Plane plane(vectors);
    EXPECT_TRUE(plane.explained_variance().empty());
    EXPECT_THAT(plane.place(std::array{1.0F, 2.0F}), ElementsAre(0, 0));
  }
}

}  // namespace
}  // namespace akin::testing
