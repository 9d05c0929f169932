#include "common/catalog/catalog.h"
#include "common/catalog/database.h"
#include "common/catalog/fingerprints.h"
#include "common/catalog/learning.h"
#include "common/catalog/tracks.h"
#include "tests/integration/served.h"
#include "tests/support/errors.h"

namespace akin::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::IsEmpty;
using ::testing::Pair;

/// Songs 1 to 6 and an upload, of which songs 1 and 2 and the upload lack the output that is the
/// parameter, as if an earlier release had added them.
class TopUp : public Served, public ::testing::WithParamInterface<std::string> {
 protected:
  void SetUp() override {
    index_songs(6);
    serve();
    upload_song(7, "upload");
    client->ask<v1::AddJudgementResponse>(
        from_json<v1::AddJudgementRequest>(R"({"a": "1", "b": "3", "similar": true})"));
    server.reset();
    output_of(command({"refit"}));
    before = output_of(command({"similar", "3", "--json"}));

    Catalog catalog(db);
    WriteTransaction transaction(catalog);
    catalog.database().run_script(
        "DELETE FROM " + GetParam() +
        "_fingerprints WHERE row IN (SELECT row FROM tracks WHERE id IN ('1', '2', 'upload'))");
    transaction.commit();
  }

  std::map<std::string, int> lacking() const {
    const auto status = ask<v1::Status>({"status"});
    return {status.tracks_lacking().begin(), status.tracks_lacking().end()};
  }

  std::string before;
};

TEST_P(TopUp, StatusCountsTheTracksAndSaysWhatToDo) {
  EXPECT_THAT(lacking(), ElementsAre(Pair(GetParam(), 3)));
  EXPECT_THAT(akin({"status"}).out, HasSubstr("run `akin index`"));
}

TEST_P(TopUp, TracksAnswerWithWhatTheyHave) {
  output_of(command({"refit"}));
  for (const Arguments& arguments : std::vector<Arguments>{{"check"},
                                                           {"similar", "3"},
                                                           {"versions", "3"},
                                                           {"playlist", "3"},
                                                           {"neighbors"},
                                                           {"neighbors", "--by", "version"},
                                                           {"duplicates"},
                                                           {"eval"},
                                                           {"export", folder / "out"}}) {
    const Outcome outcome = akin(arguments);
    EXPECT_EQ(outcome.status, 0) << arguments[0] << ": " << outcome.err;
  }
  const bool has_pooled = GetParam() != "pooled";
  EXPECT_EQ(akin({has_pooled ? "similar" : "versions", "upload"}).status, 0);
  EXPECT_THAT(akin({has_pooled ? "versions" : "similar", "upload"}).err,
              HasSubstr("lacks its " + GetParam() + " output"));
  EXPECT_EQ(ask<v1::FindSimilarResponse>({"similar", "3"}).matches_size(), has_pooled ? 6 : 3);
}

TEST_P(TopUp, KeepsIdsMetadataAndJudgementsAndGoesOnWhereItStopped) {
  EXPECT_EQ(ask<v1::Indexing>({"index", music / "1.wav", "--no-refit"}).topped_up(), 1);
  EXPECT_THAT(lacking(), ElementsAre(Pair(GetParam(), 2)));
  const auto rest = ask<v1::Indexing>({"index", music});
  EXPECT_EQ(rest.topped_up(), 1);
  EXPECT_EQ(rest.unchanged(), 5);
  serve();
  upload_song(7, "upload");

  EXPECT_THAT(lacking(), IsEmpty());
  EXPECT_EQ(output_of(command({"similar", "3", "--json"})), before);
  EXPECT_EQ(akin({"check"}).status, 0);
  Catalog catalog(db);
  EXPECT_THAT(list_judgements(catalog),
              ElementsAre(Judgement{*find_by_id(catalog, "3"), *find_by_id(catalog, "1"), true}));
}

TEST_P(TopUp, FollowsAFileThatHasMovedEvenIfOtherAudioTookItsPlace) {
  fs::rename(music / "1.wav", music / "moved.wav");
  write_wav(music / "1.wav", {song(9)});
  const auto counts = ask<v1::Indexing>({"index", music});
  EXPECT_EQ(counts.topped_up(), 2);
  EXPECT_EQ(counts.added(), 1);
  EXPECT_EQ(ask<v1::Track>({"tracks", "song 1"}).path(), music / "moved.wav");
}

INSTANTIATE_TEST_SUITE_P(EachOutput, TopUp, ::testing::Values("pooled", "harmony"));

}  // namespace
}  // namespace akin::testing
