#include <gmock/gmock.h>

#include <random>
#include <set>

#include "common/catalog/copies.h"
#include "common/catalog/track_writes.h"
#include "common/fingerprint/harmony_output.h"
#include "common/fingerprint/pooled_output.h"
#include "common/match/beat_sketch.h"
#include "common/search/seed.h"
#include "common/snapshot/snapshot.h"
#include "indexer/upkeep/upkeep.h"
#include "tests/support/folder.h"
#include "tests/support/songs.h"

namespace akin::testing {
namespace {

/// Enough tracks for both indexes to have clusters: one song, with random sound and chroma.
class LargeCatalogue : public ::testing::Test {
 protected:
  void add(std::size_t count) {
    WriteTransaction transaction(catalog);
    Row last = 0;
    for (std::size_t i = 0; i < count; ++i) {
      Analysis analysis = model;
      analysis.audio.hash = random();
      Pooled pooled = *pooled_in(model.fingerprint);
      for (const char* block : {"mfcc", "dynamics", chords_block}) {
        for (Half& value : pooled[block].values) value.bits ^= random() & 0x83FF;
      }
      Harmony harmony = *harmony_in(model.fingerprint);
      for (const auto chroma : {&Harmony::bass, &Harmony::chroma, &Harmony::treble}) {
        for (std::uint8_t& value : (harmony.*chroma).values()) value = random();
      }
      analysis.fingerprint = {{&pooled_output, encode(pooled)}, {&harmony_output, encode(harmony)}};
      last = add_track(catalog, to_track(analysis), analysis.fingerprint);
    }
    write_copy_links(catalog, {}, last);  // Spares the search for copies.
    transaction.commit();
  }

  std::vector<std::pair<Row, float>> nearest(Row row) {
    return searcher.read([&](View& view) {
      std::vector<std::pair<Row, float>> found;
      for (const Neighbor& near : view.snapshot.nearest(view.snapshot.point_of(row), 5, {})) {
        found.emplace_back(near.row, near.affinity);
      }
      return found;
    });
  }

  Row source_of(const Harmony& harmony) {
    return searcher.read([&](View& view) {
      const PassageQueries queries = copy_queries({harmony});
      return vote(queries,
                  view.snapshot.nearest_passages(view.catalog, queries, {}, Sought::copies), 1)
          .at(0)
          .track;
    });
  }

  bool has_own_sketch(Row row) {
    return searcher.read([&](View& view) {
      return std::ranges::equal(view.snapshot.beat_sketch(row).value_or(ByteView()),
                                BeatSketcher().sketch(harmony_of(row)));
    });
  }

  Harmony harmony_of(Row row) {
    return searcher.read([&](View& view) { return track_seed(view, row).music->harmony; });
  }

  Analysis model = analysis_of(song(1, 10));
  std::mt19937_64 random{1};
  TemporaryFolder folder;
  Catalog catalog = Catalog::open_or_create(folder.path(), {});
  Searcher searcher{folder.path()};
};

TEST_F(LargeCatalogue, CompactionKeepsOldTracksAddsNewOnesAndDropsRemovedOnes) {
  add(4200);
  ASSERT_EQ(do_upkeep(catalog), Upkeep::refit);
  const Harmony removed = harmony_of(7);
  add(500);
  write_in_batches(catalog, 1, 1, [&](std::size_t) { remove_track(catalog, 7); });
  const auto before = std::array{nearest(1), nearest(4200), nearest(4700)};

  ASSERT_EQ(do_upkeep(catalog), Upkeep::compact);
  EXPECT_EQ(before, (std::array{nearest(1), nearest(4200), nearest(4700)}));
  for (const Row row : {1, 8, 4200, 4201, 4700}) EXPECT_EQ(source_of(harmony_of(row)), row);
  EXPECT_NE(source_of(removed), 7);
}

TEST_F(LargeCatalogue, EachTrackKeepsItsOwnBeatSketchThroughACompaction) {
  add(30);
  do_upkeep(catalog);
  catalog.set_auto_refit(false);
  model = analysis_of(song(2, 10));
  add(30);
  write_in_batches(catalog, 1, 1, [&](std::size_t) { remove_track(catalog, 7); });
  ASSERT_EQ(do_upkeep(catalog), Upkeep::compact);
  for (const Row row : {1, 8, 30, 31, 60}) EXPECT_TRUE(has_own_sketch(row)) << row;
}

TEST_F(LargeCatalogue, EachTrackKeepsItsOwnBeatSketchThroughARefitThatChangesTheDimensions) {
  const auto dimensions = [&] {
    return searcher.read([](View& view) { return view.snapshot.model().dimensions(); });
  };
  std::set<std::size_t> seen;
  for (const int count : {9, 21, 30, 60, 90}) {
    model = analysis_of(song(count, 10));
    add(count);
    ASSERT_EQ(do_upkeep(catalog), Upkeep::refit);
    seen.insert(dimensions());
    for (const Row row : list_rows(catalog)) EXPECT_TRUE(has_own_sketch(row)) << row;
  }
  EXPECT_GT(seen.size(), 1);
}

}  // namespace
}  // namespace akin::testing
