#include <gmock/gmock.h>

#include "common/catalog/credits.h"

namespace akin::testing {
namespace {

using ::testing::ElementsAre;

std::vector<std::string> artists(const Tags& tags) { return artists_of({.metadata = tags}); }

bool is_one_album(const Track& a, const Track& b) {
  return AlbumIdentity(a).is_same_as(AlbumIdentity(b));
}

TEST(Credits, AGuestIsAnArtistOfTheTrack) {
  for (const char* credit :
       {"Ann feat. Bo", "Ann Ft Bo", "Ann (feat. Bo)", "Ann featuring Bo", "Ann; Bo", "Ann / Bo"}) {
    EXPECT_THAT(artists({{"artist", credit}}), ElementsAre("Ann", "Bo")) << credit;
  }
}

TEST(Credits, ABandsNameStaysWhole) {
  for (const char* name : {"Earth, Wind & Fire", "AC/DC", "Little Feat", "Sunn O)))"}) {
    EXPECT_THAT(artists({{"artist", name}}), ElementsAre(name));
  }
}

TEST(Credits, OtherTagsSayWhoIsInAJointCredit) {
  EXPECT_THAT(artists({{"artist", "Ann & Bo"}, {"artists", "Ann; Bo"}}), ElementsAre("Ann", "Bo"));
  EXPECT_THAT(artists({{"artist", "Ann & Bo"}, {"album_artist", "Ann"}}),
              ElementsAre("Ann & Bo", "Ann"));
  EXPECT_THAT(artists({{"artist", "Annie"}, {"album_artist", "Ann"}}), ElementsAre("Annie"));
}

TEST(Credits, ANewArtistDisplacesTheOldList) {
  Tags tags = {{"artist", "Ann & Bo"}, {"artists", "Ann; Bo"}};
  lay_over(tags, {{"artist", "Ann & Bo"}});
  EXPECT_THAT(artists(tags), ElementsAre("Ann", "Bo"));
  lay_over(tags, {{"artist", "Cy"}});
  EXPECT_THAT(artists(tags), ElementsAre("Cy"));
}

TEST(Credits, AnAlbumIsOneAcrossItsDiscs) {
  const auto track = [](const char* path, const char* album, const char* artist) {
    return Track{.path = path, .metadata = {{"album", album}, {"artist", artist}}};
  };
  EXPECT_TRUE(is_one_album(track("/Mix/CD1/a", "Mix", "Ann"), track("/Mix/Disc 2/b", "Mix", "Bo")));
  EXPECT_TRUE(is_one_album(track("/Mix CD1/a", "Mix (Disc 1)", "Ann"),
                           track("/Mix CD2/b", "Mix - CD2", "Bo")));
  EXPECT_FALSE(is_one_album(track("/Ann/a", "Hits", "Ann"), track("/Bo/b", "Hits", "Bo")));
  EXPECT_FALSE(is_one_album(track("/a", "", "Ann"), track("/b", "", "Ann")));
  EXPECT_EQ(without_disc("Disco 2000"), "Disco 2000");
}

}  // namespace
}  // namespace akin::testing
