#include <cmath>

#include "tests/integration/collection.h"

namespace akin::testing {
namespace {

class Options : public Collection {
 protected:
  Options() { index_songs(3); }
};

TEST_F(Options, AVariableCountsOnlyForTheCommandThatRuns) {
  const auto with = [&](const std::string& variable, const Arguments& arguments) {
    Arguments words = command(arguments);
    words.insert(words.begin(), {"env", variable});
    return run(words);
  };
  EXPECT_EQ(with("AKIN_BY=version", {"neighbors"}).out, akin({"neighbors", "--by", "version"}).out);
  EXPECT_EQ(with("AKIN_K=0", {"status"}).status, 0);
  EXPECT_EQ(with("AKIN_K=0", {"similar", "1"}).status, 2);
}

TEST_F(Options, ACountIsDecimal) {
  EXPECT_EQ(ask<v1::FindSimilarResponse>({"similar", "1", "-k", "08"}).matches_size(), 2);
}

TEST_F(Options, OneTempoMatchesTheTracksThatAreShownWithIt) {
  const v1::Track track = ask_all<v1::Track>({"tracks"}).back();
  const std::string shown = std::to_string(std::lround(track.tempo_bpm()));
  EXPECT_THAT(akin({"similar", "1", "--tempo", shown}).out, HasSubstr(track.title()));
}

TEST_F(Options, AMistypedCommandIsNamed) {
  EXPECT_THAT(akin({"simlar", "1"}).err, HasSubstr("'simlar' is not a command"));
}

TEST_F(Options, CheckPrintsJson) { EXPECT_EQ(ask<v1::Check>({"check"}).tracks(), 3); }

}  // namespace
}  // namespace akin::testing
