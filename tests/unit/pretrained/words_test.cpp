#include <gmock/gmock.h>

#include "client/fetch/musicnn.h"
#include "common/pretrained/words.h"
#include "tests/support/errors.h"

namespace akin::testing {
namespace {

const Manifest musicnn = parse_manifest(musicnn_manifest());

TEST(Words, AreTakenInAnyCaseWithAnyPunctuationAndFillers) {
  EXPECT_EQ(weigh_tags(musicnn, "  Some CALM music, with a piano!"),
            weigh_tags(musicnn, "calm piano"));
  EXPECT_EQ(weigh_tags(musicnn, "Hip Hop"), weigh_tags(musicnn, "hip-hop"));
  EXPECT_EQ(weigh_tags(musicnn, "R&B"), weigh_tags(musicnn, "rhythm and blues"));
}

TEST(Words, MakeTheLongestPhraseThatIsKnown) {
  EXPECT_EQ(weigh_tags(musicnn, "no vocals"), weigh_tags(musicnn, "instrumental"));
}

TEST(Words, ThatAreUnknownAreNamedWithThoseThatAreKnown) {
  const auto weigh = [] { weigh_tags(musicnn, "calm zither, not piano"); };
  EXPECT_THAT(weigh, Fails(Error::Kind::invalid_argument, "'zither' or 'not'"));
  EXPECT_THAT(weigh, Fails(Error::Kind::invalid_argument, "harpsichord"));
  for (const char* text : {"", "?", "some music"}) {
    EXPECT_THAT([&] { weigh_tags(musicnn, text); },
                Fails(Error::Kind::invalid_argument, "no sound"));
  }
}

TEST(Manifest, NamesItsFault) {
  const auto with = [](std::string_view old, std::string_view replacement) {
    std::string json(musicnn_manifest());
    return [json = json.replace(json.find(old), old.size(), replacement)] { parse_manifest(json); };
  };
  EXPECT_THAT(with(R"("hop")", R"("hip")"), Fails(Error::Kind::corrupt, "'hop' not found"));
  EXPECT_THAT(with("256", "-1"), Fails(Error::Kind::corrupt, "'hop' must be"));
  EXPECT_THAT(with("187", "4000"), Fails(Error::Kind::corrupt, "30 seconds"));
  EXPECT_THAT(with(R"("mellow": 1)", R"("yellow": 1)"), Fails(Error::Kind::corrupt, "'yellow'"));
  EXPECT_THAT(with(R"("voice": {)", R"("none": {}, "voice": {)"),
              Fails(Error::Kind::corrupt, "'none'"));
  EXPECT_THAT(with("{", ""), Fails(Error::Kind::corrupt, "line 2"));
}

}  // namespace
}  // namespace akin::testing
