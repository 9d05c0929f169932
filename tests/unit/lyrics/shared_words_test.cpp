#include "common/lyrics/shared_words.h"

#include <gmock/gmock.h>
#include <rapidcheck.h>

#include <algorithm>

#include "common/lyrics/longest_run.h"
#include "common/lyrics/sung_text.h"
#include "common/lyrics/words.h"

namespace akin::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::EndsWith;
using ::testing::IsEmpty;

std::vector<std::string> words_of(std::string_view text) {
  std::vector<std::string> words;
  for (const Word& word : split_words(text)) words.push_back(word.folded);
  return words;
}

std::vector<std::string> phrases_of(std::string_view a, std::string_view b) {
  std::vector<std::string> texts;
  for (const SharedPhrase& phrase : shared_words(a, b).phrases) texts.push_back(phrase.text);
  return texts;
}

TEST(Words, IgnoreCasePunctuationAndHowAccentsAreEncoded) {
  EXPECT_THAT(words_of("Don’t, DON'T... dont! Cafe\u0301 CAFÉ"),
              ElementsAre("dont", "dont", "dont", "café", "café"));
  EXPECT_THAT(words_of("Ночь — тиха"), ElementsAre("ночь", "тиха"));
  EXPECT_THAT(words_of(""), IsEmpty());
}

TEST(Words, AreFoundInScriptsWithoutSpaces) {
  EXPECT_THAT(words_of("我们喜欢音乐"), ElementsAre("我们", "喜欢", "音乐"));
  EXPECT_THAT(words_of("東京の夜"), ElementsAre("東京", "の", "夜"));
  EXPECT_THAT(words_of("ฉันรักเธอ"), ElementsAre("ฉัน", "รัก", "เธอ"));
}

TEST(SungText, LeavesOutTheTimesAndHeadersOfLrc) {
  EXPECT_EQ(sung_text("[ar:Someone]\r\n[00:01.00][01:01.00] <00:01.00>Grey <00:01.50> tide\r\n\r\n"
                      "[Chorus]\n1 < 2 [twice]\n[unclosed"),
            "Grey tide\n1 < 2 [twice]\n[unclosed\n");
  EXPECT_FALSE(has_words("[00:01.00] ♪ ...\n[Instrumental]"));
}

TEST(RunFinder, AgreesWithTryingEveryRun) {
  EXPECT_TRUE(rc::check([] {
    const auto sequence = rc::gen::container<std::vector<int>>(rc::gen::inRange(0, 3));
    const std::vector<int> a = *sequence;
    const std::vector<int> b = *sequence;
    RunFinder::Run longest;
    for (auto i = a.begin(); i != a.end(); ++i) {
      for (auto j = b.begin(); j != b.end(); ++j) {
        const std::size_t length = std::mismatch(i, a.end(), j, b.end()).first - i;
        if (length > longest.length) longest = {static_cast<std::size_t>(i - a.begin()), length};
      }
    }
    const RunFinder::Run found = RunFinder(b).longest_in(a);
    RC_ASSERT(found.length == longest.length && found.start == longest.start);
  }));
}

TEST(SharedWords, MeasureVocabularyWhateverTheOrder) {
  EXPECT_DOUBLE_EQ(shared_words("salt on the rail", "THE rail, on salt").vocabulary, 1);
  EXPECT_DOUBLE_EQ(shared_words("salt on the rail", "salt in a rail").vocabulary, 0.5);
  EXPECT_EQ(shared_words("salt on the rail", "paper moons").vocabulary, 0);
  EXPECT_EQ(shared_words("", "paper moons").vocabulary, 0);
}

TEST(SharedWords, QuoteTheLongestPhraseFirstAndAChorusOnce) {
  EXPECT_THAT(phrases_of("under tin roofs we wait\nThe ferry is late,\nagain tonight\nso then\n"
                         "the ferry is late again tonight, oh, the ferry is late",
                         "the ferry is late again tonight and so then under tin roofs"),
              ElementsAre("The ferry is late, / again tonight", "under tin roofs"));
  EXPECT_THAT(phrases_of("昨天我们喜欢音乐和跳舞", "他说我们喜欢音乐"),
              ElementsAre("我们喜欢音乐"));
}

TEST(SharedWords, QuoteOnlyTheStartOfAVeryLongPhrase) {
  std::string chant;
  for (int i = 0; i < 100'000; ++i) chant += "la ";
  const SharedWords shared = shared_words(chant, chant);
  ASSERT_EQ(shared.phrases.size(), 1);
  EXPECT_EQ(shared.phrases[0].words, 100'000);
  EXPECT_THAT(shared.phrases[0].text, EndsWith("la…"));
  EXPECT_LT(shared.phrases[0].text.size(), 200);
}

}  // namespace
}  // namespace akin::testing
