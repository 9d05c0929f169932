#include "common/search/similar.h"

#include <gmock/gmock.h>

#include "common/catalog/track_writes.h"
#include "common/search/evaluation.h"
#include "common/snapshot/snapshot.h"
#include "indexer/upkeep/upkeep.h"
#include "tests/support/folder.h"
#include "tests/support/songs.h"

namespace akin::testing {
namespace {

using ::testing::Contains;
using ::testing::Key;
using ::testing::Not;

/// Song `n` has row `n`.
class Similar : public ::testing::TestWithParam<unsigned> {
 protected:
  Row add(const Signal& signal, const Tags& tags = {}) {
    Analysis analysis = analysis_of(signal);
    analysis.audio.tags = tags;
    WriteTransaction transaction(catalog);
    const Row row = add_track(catalog, to_track(analysis), analysis.fingerprint);
    transaction.commit();
    return row;
  }

  void add_songs(unsigned first, unsigned last) {
    for (unsigned n = first; n <= last; ++n) {
      add(song(n), {{"genre", std::to_string(n % 4)}, {"artist", std::to_string(n % 8)}});
    }
  }

  std::vector<Match> similar(Row row, const SimilarOptions& options = {.count = 100}) {
    return searcher.read(
        [&](View& view) { return find_similar(view, std::array{track_seed(view, row)}, options); });
  }

  std::map<Row, float> scores(Row row) {
    std::map<Row, float> by_row;
    for (const Match& match : similar(row)) by_row[match.row] = match.score;
    return by_row;
  }

  std::string model_id() {
    return searcher.read([](View& view) { return view.snapshot.model_id(); });
  }

  TemporaryFolder folder;
  Catalog catalog = Catalog::open_or_create(folder.path(), {});
  Searcher searcher{folder.path()};
};

TEST_P(Similar, ListsEveryOtherTrackBestFirst) {
  add_songs(1, GetParam());
  do_upkeep(catalog);
  const std::vector<Match> matches = similar(1);
  ASSERT_EQ(matches.size(), GetParam() - 1);
  float previous = 1;
  for (const Match& match : matches) {
    EXPECT_NE(match.row, 1);
    EXPECT_GT(match.score, 0);
    EXPECT_LE(match.score, std::exchange(previous, match.score));
  }
}

INSTANTIATE_TEST_SUITE_P(CatalogueSizes, Similar, ::testing::Values(1, 2, 20));

TEST_F(Similar, ScoresAPairTheSameFromEitherSide) {
  add_songs(1, 6);
  do_upkeep(catalog);
  EXPECT_NEAR(scores(2)[5], scores(5)[2], 1e-5);
}

TEST_F(Similar, AnAddedTrackIsSeenAtOnceAndChangesNoOtherScore) {
  add_songs(1, 8);
  do_upkeep(catalog);
  std::map<Row, float> before = scores(1);
  add_songs(9, 9);
  const std::map<Row, float> after = scores(1);
  before[9] = after.at(9);
  EXPECT_EQ(after, before);

  ASSERT_EQ(do_upkeep(catalog), Upkeep::compact);
  for (const auto& [row, score] : scores(1)) EXPECT_NEAR(score, after.at(row), 1e-4);
}

TEST_F(Similar, ARemovedTrackIsGoneAtOnce) {
  add_songs(1, 4);
  do_upkeep(catalog);
  ASSERT_THAT(scores(1), Contains(Key(3)));
  WriteTransaction transaction(catalog);
  remove_track(catalog, 3);
  transaction.commit();
  EXPECT_THAT(scores(1), Not(Contains(Key(3))));
}

TEST_F(Similar, RefitsOnceOutgrownUnlessToldNotTo) {
  add_songs(1, 4);
  do_upkeep(catalog);
  const std::string first = model_id();
  add_songs(5, 8);
  catalog.set_auto_refit(false);
  do_upkeep(catalog);
  EXPECT_EQ(model_id(), first);
  catalog.set_auto_refit(true);
  do_upkeep(catalog);
  EXPECT_NE(model_id(), first);
}

TEST_F(Similar, AnswersTheSameBeforeAModelIsStored) {
  add_songs(1, 5);
  const std::map<Row, float> unfitted = scores(1);
  do_upkeep(catalog);
  EXPECT_EQ(scores(1), unfitted);
}

TEST_F(Similar, RebuildsDamagedIndexFiles) {
  add_songs(1, 5);
  const std::map<Row, float> expected = scores(1);
  do_upkeep(catalog);
  write_file(folder / "base-1.vectors", "damaged");
  EXPECT_EQ(scores(1), expected);
  EXPECT_NE(open_intact_base(catalog), nullptr);
}

TEST_F(Similar, EvaluationFindsInstrumentsThatStandForGenres) {
  add_songs(1, 24);
  do_upkeep(catalog);
  const Evaluation result = evaluate(searcher, 3, true);
  const Evaluation sampled = evaluate(searcher, 3, true, 2);
  EXPECT_EQ(sampled.genre_precision.seeds, 2);
  EXPECT_TRUE(result.has_hubness && !sampled.has_hubness);
  EXPECT_EQ(result.genre_precision.seeds, 24);
  EXPECT_NEAR(result.genre_chance.value(), 3.0 / 21, 1e-9);
  EXPECT_GT(result.genre_precision.value(), 0.6);
  EXPECT_GE(result.genre_in_top_three.value(), result.genre_precision.value());
}

}  // namespace
}  // namespace akin::testing
