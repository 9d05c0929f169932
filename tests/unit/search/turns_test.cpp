#include <gmock/gmock.h>
#include <rapidcheck.h>

#include <random>

#include "common/search/turns.h"

namespace akin::testing {
namespace {

TEST(Turns, AShortAnswerHasTheProportionsOfTheHistory) {
  std::mt19937 random(1);
  std::normal_distribution<float> noise(0, 0.1F);
  std::vector<Seed> seeds(20);
  for (std::size_t i = 0; i < seeds.size(); ++i) {
    // Four unlike each other, then sixteen of one kind.
    Point& point = seeds[i].point.emplace(std::vector<float>(32));
    for (float& value : point.vector) value = noise(random);
    point.vector[std::min(i, 4UZ)] += 0.8F;
  }
  Turns turns(seeds);
  std::size_t of_the_kind = 0;
  for (int turn = 0; turn < 5; ++turn) of_the_kind += turns.next() >= 4 ? 1 : 0;
  EXPECT_EQ(of_the_kind, 4);
}

TEST(Turns, NoSeedGetsAWholeTurnMoreThanItsShare) {
  EXPECT_TRUE(rc::check([] {
    std::vector<Seed> seeds(*rc::gen::inRange(1, 12));
    double total = 0;
    for (Seed& seed : seeds) {
      seed.point = Point{{*rc::gen::inRange(-5, 5) / 5.0F, *rc::gen::inRange(-5, 5) / 5.0F}};
      total += seed.weight = *rc::gen::inRange(1, 10);
    }
    Turns turns(seeds);
    std::vector<int> taken(seeds.size());
    for (int turn = 1; turn <= 50; ++turn) {
      const std::size_t seed = turns.next().value();
      RC_ASSERT(++taken[seed] < seeds[seed].weight / total * turn + 1);
    }
  }));
}

}  // namespace
}  // namespace akin::testing
