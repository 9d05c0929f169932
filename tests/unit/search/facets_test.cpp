#include <gmock/gmock.h>

#include "common/catalog/track_writes.h"
#include "common/search/similar.h"
#include "common/snapshot/snapshot.h"
#include "indexer/upkeep/upkeep.h"
#include "tests/support/folder.h"
#include "tests/support/songs.h"

namespace akin::testing {
namespace {

/// The seed, three tracks that each share one aspect with it and no other, and some that share
/// none.
class SearchByFacet : public ::testing::Test {
 protected:
  Row add(const Tune& tune, const Performance& performance) {
    const Analysis analysis = analysis_of(play(tune, performance));
    WriteTransaction transaction(catalog);
    const Row row = add_track(catalog, to_track(analysis), analysis.fingerprint);
    transaction.commit();
    return row;
  }

  Row nearest(SoundFacet facet) {
    return searcher.read([&](View& view) {
      const FacetSpace space = view.snapshot.facet(view.catalog, facet);
      View by_facet{view.catalog, view.snapshot, space};
      return find_similar(by_facet, std::array{track_seed(by_facet, seed)},
                          {.count = 1, .refine = false})
          .at(0)
          .row;
    });
  }

  void expect_each_aspect_found() {
    EXPECT_EQ(nearest(SoundFacet::timbre), same_instrument);
    EXPECT_EQ(nearest(SoundFacet::rhythm), same_tempo);
    EXPECT_EQ(nearest(SoundFacet::harmony), same_chords);
  }

  TemporaryFolder folder;
  Catalog catalog = Catalog::open_or_create(folder.path(), {});
  Searcher searcher{folder.path()};

  Row seed = add({.seed = 1, .loop_bars = 1}, {.timbre = Timbre::organ, .tempo_bpm = 120});
  Row same_instrument = add({.seed = 2}, {.timbre = Timbre::organ, .tempo_bpm = 96});
  Row same_tempo = add({.seed = 3}, {.timbre = Timbre::plucked, .tempo_bpm = 120});
  Row same_chords =
      add({.seed = 1, .loop_bars = 1}, {.timbre = Timbre::reed, .semitones = 3, .tempo_bpm = 140});
  std::array<Row, 2> others = {add({.seed = 4}, {.timbre = Timbre::flute, .tempo_bpm = 104}),
                               add({.seed = 5}, {.timbre = Timbre::reed, .tempo_bpm = 88})};
};

TEST_F(SearchByFacet, EachFindsTheTrackThatSharesOnlyItsAspect) {
  expect_each_aspect_found();  // With no index files.
  do_upkeep(catalog);
  expect_each_aspect_found();
}

TEST_F(SearchByFacet, SeeTracksThatComeAndGoAfterTheIndexFilesWereBuilt) {
  do_upkeep(catalog);
  {
    WriteTransaction transaction(catalog);
    remove_track(catalog, same_tempo);
    transaction.commit();
  }
  same_tempo = add({.seed = 6}, {.timbre = Timbre::plucked, .tempo_bpm = 120});
  expect_each_aspect_found();
  catalog.set_auto_refit(false);
  ASSERT_EQ(do_upkeep(catalog), Upkeep::compact);
  expect_each_aspect_found();
}

}  // namespace
}  // namespace akin::testing
