#include "common/core/folding.h"

#include <unicode/normalizer2.h>
#include <unicode/uchar.h>

#include <algorithm>
#include <ranges>

#include "common/core/error.h"
#include "common/core/text.h"

namespace akin {
namespace {

/// Letters that Unicode does not take apart into a plain one and a mark.
constexpr std::pair<UChar32, std::u16string_view> plain_letters[] = {
    {U'æ', u"ae"}, {U'ð', u"d"}, {U'ø', u"o"}, {U'þ', u"th"}, {U'đ', u"d"}, {U'ħ', u"h"},
    {U'ı', u"i"},  {U'ł', u"l"}, {U'ŋ', u"n"}, {U'œ', u"oe"}, {U'ŧ', u"t"}, {U'ə', u"e"}};

icu::UnicodeString normalised(const icu::UnicodeString& text,
                              const icu::Normalizer2* (*form)(UErrorCode&)) {
  UErrorCode status = U_ZERO_ERROR;
  const icu::Normalizer2* normalizer = form(status);
  icu::UnicodeString result;
  if (normalizer != nullptr) normalizer->normalize(text, result, status);
  if (U_FAILURE(status)) {
    throw Error(Error::Kind::internal, std::string("cannot fold text: ") + u_errorName(status));
  }
  return result;
}

std::string utf8_of(const icu::UnicodeString& text) {
  std::string bytes;
  return text.toUTF8String(bytes);
}

/// Marks that people leave out when they type: accents and overlays, and the vowel points of Hebrew
/// and Arabic. The marks of Japanese, Thai and the scripts of India make other words.
bool is_optional_mark(UChar32 c) {
  const int place = u_getCombiningClass(c);
  return place == 1 || (place >= 10 && place <= 35) || place >= 200;
}

bool is_written_without_spaces(UChar32 c) {
  const int kind = u_getIntPropertyValue(c, UCHAR_LINE_BREAK);
  return kind == U_LB_IDEOGRAPHIC || kind == U_LB_CONDITIONAL_JAPANESE_STARTER ||
         kind == U_LB_NONSTARTER || kind == U_LB_H2 || kind == U_LB_H3 ||
         kind == U_LB_COMPLEX_CONTEXT;
}

}  // namespace

std::string folded(std::string_view text) {
  if (is_ascii(text)) return ascii_lower(trim(text));
  return utf8_of(normalised(icu::UnicodeString::fromUTF8(trim(text)),
                            icu::Normalizer2::getNFKCCasefoldInstance));
}

std::string unaccented(std::string_view text) {
  if (is_ascii(text)) return folded(text);
  const icu::UnicodeString apart =
      normalised(icu::UnicodeString::fromUTF8(folded(text)), icu::Normalizer2::getNFDInstance);
  icu::UnicodeString plain;
  for (int i = 0; i < apart.length(); i = apart.moveIndex32(i, 1)) {
    const UChar32 c = apart.char32At(i);
    const auto* letter =
        std::ranges::find(plain_letters, c, [](const auto& pair) { return pair.first; });
    if (letter != std::end(plain_letters)) {
      plain.append(letter->second.data(), static_cast<int>(letter->second.size()));
    } else if (!is_optional_mark(c)) {
      plain.append(c);
    }
  }
  return utf8_of(normalised(plain, icu::Normalizer2::getNFCInstance));
}

std::vector<std::string> words_of_name(std::string_view name) {
  const icu::UnicodeString text = icu::UnicodeString::fromUTF8(unaccented(name));
  std::vector<std::string> words;
  bool is_inside_word = false;
  for (int i = 0; i < text.length(); i = text.moveIndex32(i, 1)) {
    const UChar32 c = text.char32At(i);
    const bool counts = (U_GET_GC_MASK(c) & (U_GC_L_MASK | U_GC_M_MASK | U_GC_N_MASK)) != 0;
    const bool joins = counts && !is_written_without_spaces(c);
    if (c == '&') words.emplace_back("and");
    if (counts && !(joins && is_inside_word)) words.emplace_back();
    if (counts) icu::UnicodeString(c).toUTF8String(words.back());
    is_inside_word = joins;
  }
  return words;
}

std::string name_key(std::string_view name) {
  const std::vector<std::string> words = words_of_name(name);
  return words.empty() ? folded(name) : words | std::views::join | std::ranges::to<std::string>();
}

}  // namespace akin
