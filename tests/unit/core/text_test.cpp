#include "common/core/text.h"

#include <gtest/gtest.h>
#include <rapidcheck.h>

namespace akin::testing {
namespace {

TEST(Text, AnyBytesBecomePrintableUtf8) {
  EXPECT_TRUE(rc::check([](const std::vector<unsigned char>& bytes) {
    const std::string text = printable(std::string(bytes.begin(), bytes.end()));
    RC_ASSERT(is_utf8(text));
    for (const unsigned char c : text) RC_ASSERT(c >= ' ');
  }));
}

TEST(Text, KeepsValidTextAndMarksTheRest) {
  EXPECT_EQ(to_utf8("Björk 東京"), "Björk 東京");
  EXPECT_EQ(to_utf8("caf\xE9"), "caf\uFFFD");
  EXPECT_EQ(printable("a\x1B[2Jb\n"), "a [2Jb ");
}

TEST(Text, FindsTheYearInADate) {
  EXPECT_EQ(year_of("2009-06-01"), "2009");
  EXPECT_EQ(year_of("01/06/2009"), "2009");
  EXPECT_EQ(year_of("20090601"), "2009");
  EXPECT_EQ(year_of("unknown"), "");
  EXPECT_EQ(year_of("36281"), "");  // A spreadsheet's count of days.
}

TEST(Text, ANumberIsTheWholeTextAndFits) {
  EXPECT_EQ(parse_number<int>("010"), 10);
  for (const char* text : {"", "1x", "99999999999"}) EXPECT_FALSE(parse_number<int>(text)) << text;
}

}  // namespace
}  // namespace akin::testing
