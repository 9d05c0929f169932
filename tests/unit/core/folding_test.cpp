#include <gmock/gmock.h>
#include <rapidcheck.h>

#include "common/core/folding.h"
#include "common/core/text.h"

namespace akin::testing {
namespace {

using ::testing::ElementsAre;

TEST(Folding, NamesAreOneWithoutAccentsStrokesOrPunctuation) {
  for (const auto& [written, typed] : {std::pair{"Røyksopp", "royksopp"},
                                       {"Łódź", "LODZ"},
                                       {"Ðorđe Ilić", "dorde ilic"},
                                       {"AC/DC", "ac dc"},
                                       {"Don’t", "dont"},
                                       {"Cafe\u0301", "Café"},
                                       {"Straße", "strasse"},
                                       {"Ｆｕｌｌ", "full"},
                                       {"Ёлка", "елка"},
                                       {"Άλφα", "αλφα"},
                                       {"Simon & Garfunkel", "simon and garfunkel"}}) {
    EXPECT_EQ(name_key(written), name_key(typed)) << written;
  }
}

TEST(Folding, KeepsWhatMakesAnotherWord) {
  EXPECT_NE(name_key("かき"), name_key("かぎ"));
  EXPECT_NE(name_key("कल"), name_key("काल"));
  EXPECT_NE(name_key("!!!"), name_key("???"));
  EXPECT_NE(unaccented("1.5"), unaccented("15"));
}

TEST(Folding, EachCharacterOfAScriptWithoutSpacesIsAWord) {
  EXPECT_THAT(words_of_name("夜のLive2 약속"), ElementsAre("夜", "の", "live2", "약", "속"));
}

TEST(Folding, AnyBytesGiveValidText) {
  EXPECT_TRUE(rc::check([](const std::string& bytes) {
    RC_ASSERT(is_utf8(name_key(bytes)) && is_utf8(unaccented(bytes)));
  }));
}

TEST(EditDistance, CountsEachKindOfSlip) {
  EXPECT_EQ(edit_distance("teritory", "territory"), 1);
  EXPECT_EQ(edit_distance("kitten", "sitting"), 3);
  EXPECT_EQ(edit_distance("", "abc"), 3);
}

}  // namespace
}  // namespace akin::testing
