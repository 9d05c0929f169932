// What a release wrote must open whole. See tests/released/README.md.

#include <unistd.h>

#include "tests/integration/collection.h"

namespace akin::testing {
namespace {

namespace fs = std::filesystem;
using ::testing::ElementsAre;

bool lacks_only_newer_outputs(const v1::Status& status) {
  return !status.tracks_lacking().contains("pooled") &&
         !status.tracks_lacking().contains("harmony");
}

class Format1 : public Collection {
 protected:
  void SetUp() override { fs::copy(released / "catalogue", db); }

  /// `prefix` goes before each command.
  void expect_released_answers(const Arguments& prefix = {}) const {
    const auto answer = [&](const Arguments& arguments) {
      Arguments whole = prefix;
      whole.append_range(command(arguments));
      whole.emplace_back("--json");
      return output_of(whole);
    };
    const auto released_fields = [](const std::string& lines) {
      std::vector<std::string> tracks;
      for (const std::string& line : lines_of(lines)) {
        auto track = from_json<v1::Track>(line);
        track.clear_artists();
        tracks.push_back(to_json(track));
      }
      return tracks;
    };
    EXPECT_EQ(released_fields(answer({"tracks"})),
              released_fields(read_file(released / "tracks.jsonl")));

    EXPECT_EQ(lines_of(answer({"tracks", "band", "song", "99"})).size(), 1);
    EXPECT_GT(from_json<v1::FindSimilarResponse>(
                  answer({"similar", "artist:BAND 0", "--facet", "rhythm", "--artist", "Band 1"}))
                  .matches_size(),
              0);
    answer({"check"});

    const auto status = from_json<v1::Status>(answer({"status"}));
    EXPECT_THAT(status.learned_from(), ElementsAre("genre", "judgements"));
    EXPECT_EQ(status.judgements(), 1);
    EXPECT_TRUE(lacks_only_newer_outputs(status));

    const auto expected = from_json<v1::FindVersionsResponse>(read_file(released / "similar.json"));
    const auto similar =
        from_json<v1::FindSimilarResponse>(answer({"similar", "upload", "-k", "3"}));
    EXPECT_EQ(similar.model_id(), expected.model_id());
    ASSERT_EQ(similar.matches_size(), 3);
    for (int i = 0; i < similar.matches_size(); ++i) {
      const v1::Match& match = expected.matches(i);
      EXPECT_EQ(similar.matches(i).track().id(), match.track().id());
      EXPECT_NEAR(similar.matches(i).score(), match.score(), 1e-3);
    }

    // None of these tracks is a version of the upload, and their scores have another scale now.
    const auto versions =
        from_json<v1::FindVersionsResponse>(answer({"versions", "upload", "-k", "3"}));
    EXPECT_EQ(versions.matches_size(), 3);
    EXPECT_TRUE(std::ranges::none_of(versions.matches(), &v1::Match::is_version));
  }

  const fs::path released = source_folder() / "tests/released/format-1";
};

TEST_F(Format1, ACatalogueAnswersAsItDid) { expect_released_answers(); }

TEST_F(Format1, ACatalogueThatCannotBeWrittenAnswersAsItDid) {
  fs::permissions(db, fs::perms::owner_read | fs::perms::owner_exec);
  // Root could otherwise write whatever the permissions say.
  expect_released_answers(::geteuid() == 0 ? Arguments{"setpriv", "--bounding-set=-dac_override"}
                                           : Arguments{});
  fs::permissions(db, fs::perms::owner_all);
  EXPECT_TRUE(read_file(db / "catalog.sqlite") == read_file(released / "catalogue/catalog.sqlite"));
}

TEST_F(Format1, ACatalogueKeepsItsRemovalAndWhatItLearnedThroughWritesAndARefit) {
  const auto merged = ask<v1::Indexing>({"merge", released / "default.part"});
  EXPECT_EQ(merged.left_out(), 1);  // song.flac, which was removed.
  EXPECT_EQ(merged.added(), 2);
  output_of(command({"refit"}));
  EXPECT_THAT(ask<v1::Status>({"status"}).learned_from(), ElementsAre("genre", "judgements"));
  EXPECT_EQ(akin({"check"}).status, 0);
}

TEST_F(Format1, APartMakesANewCatalogue) {
  fs::remove_all(db);
  const auto merged = ask<v1::Indexing>({"merge", released / "default.part"});
  EXPECT_EQ(merged.added(), 3);
  EXPECT_EQ(merged.skipped(), 1);
  EXPECT_TRUE(lacks_only_newer_outputs(ask<v1::Status>({"status"})));
  const auto found =
      ask<v1::FindSimilarResponse>({"similar", released / "song.flac", "--exclude-id", "two.1"});
  EXPECT_EQ(found.matches().at(0).track().id(), "two.2");
}

}  // namespace
}  // namespace akin::testing
