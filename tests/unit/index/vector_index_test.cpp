#include "common/index/vector_index.h"

#include <numeric>
#include <random>
#include <set>

#include "common/dsp/kernels.h"
#include "tests/support/errors.h"
#include "tests/support/folder.h"

namespace akin::testing {
namespace {

constexpr std::size_t dimensions = 64;

/// Points around 50 centres.
Matrix clustered(std::size_t count, unsigned seed) {
  std::normal_distribution<float> normal;
  Matrix centres(50, dimensions);
  std::mt19937 random(0);
  for (float& value : centres.values()) value = normal(random);
  random.seed(seed);
  Matrix points(count, dimensions);
  for (float& value : points.values()) value = normal(random) / 2;
  for (std::size_t i = 0; i < count; ++i) add_scaled(points.row(i), centres.row(i % 50));
  return points;
}

VectorIndex index_of(const Matrix& points) {
  std::vector<std::int64_t> ids(points.rows());
  std::iota(ids.begin(), ids.end(), 0);
  VectorIndex index(points, points.rows());
  index.add(points, ids);
  return index;
}

std::int64_t exact_best(const Matrix& points, std::span<const float> query) {
  std::pair<float, std::int64_t> best(-1e9F, 0);
  for (std::size_t i = 0; i < points.rows(); ++i)
    best = std::max(best, {dot(points.row(i), query), i});
  return best.second;
}

TEST(VectorIndex, FindsWhatExactSearchFindsWithAndWithoutClusters) {
  const Matrix queries = clustered(20, 2);
  for (const std::size_t count : {1, 300, 6000}) {
    const Matrix points = clustered(count, 1);
    const auto answers = index_of(points).search(queries, {.hits = 5, .scan = 600});
    for (std::size_t i = 0; i < queries.rows(); ++i) {
      EXPECT_THAT(answers[i], ::testing::Contains(::testing::Field(
                                  &VectorIndex::Hit::id, exact_best(points, queries.row(i)))));
      EXPECT_NEAR(answers[i][0].product, dot(points.row(answers[i][0].id), queries.row(i)), 0.5);
    }
  }
}

TEST(VectorIndex, ReadsOnUntilANarrowFilterIsSatisfied) {
  const VectorIndex::Search search{
      .hits = 10, .scan = 1, .accept = [](auto id) { return id % 1001 == 0; }};
  EXPECT_EQ(index_of(clustered(6000, 1)).search(clustered(1, 2), search)[0].size(), 6);
}

TEST(VectorIndex, ReadsFurtherWhenAFilterRejectsTheNearestClusters) {
  const Matrix points = clustered(6000, 1);
  const Matrix queries = clustered(20, 2);
  VectorIndex::Search search{
      .hits = 5, .scan = 400, .accept = [](auto id) { return id % 25 == 24; }, .accepts_few = true};
  const auto answers = index_of(points).search(queries, search);
  search.scan = 1'000'000;
  const auto exhaustive = index_of(points).search(queries, search);
  for (std::size_t i = 0; i < queries.rows(); ++i) EXPECT_EQ(answers[i][4].id, exhaustive[i][4].id);
}

TEST(VectorIndex, ACopyRenumbersDropsAndTakesMore) {
  const Matrix points = clustered(6000, 1);
  VectorIndex copy = index_of(points).copy(
      [](std::int64_t id) { return id % 2 == 0 ? std::optional(-id) : std::nullopt; });
  Matrix added = clustered(1, 3);
  scale(added.values(), 1.3F);
  copy.add(added, std::array<std::int64_t, 1>{1});
  EXPECT_EQ(copy.size(), 3001);
  const auto hits = copy.search(added, {.hits = 20, .scan = 600})[0];
  EXPECT_EQ(hits[0].id, 1);
  for (const VectorIndex::Hit& hit : std::span(hits).subspan(1)) {
    EXPECT_EQ(hit.id % 2, 0);
    EXPECT_NEAR(hit.product, dot(points.row(-hit.id), added.row(0)), 0.5);
  }
}

TEST(VectorIndex, AnswersTheSameAfterItsFileIsDeleted) {
  const TemporaryFolder folder;
  for (const std::size_t count : {0, 300}) {
    const VectorIndex built = index_of(clustered(count, 1));
    built.save(folder / "index");
    const MappedFile file(folder / "index");
    std::filesystem::remove(folder / "index");
    const auto best_ids = [](const VectorIndex& index) {
      std::set<std::int64_t> ids;
      const auto answers = index.search(clustered(1, 2), {.hits = 5, .scan = 300});
      for (const VectorIndex::Hit& hit : answers[0]) ids.insert(hit.id);
      return ids;
    };
    EXPECT_EQ(best_ids(VectorIndex(file)), best_ids(built));
  }
}

TEST(VectorIndex, RefusesAFileThatIsNotAnIndex) {
  const TemporaryFolder folder;
  const MappedFile file(write_file(folder / "index", "not an index"));
  EXPECT_THAT([&] { VectorIndex{file}; }, Fails(Error::Kind::corrupt));
}

}  // namespace
}  // namespace akin::testing
