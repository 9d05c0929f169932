#include "common/lyrics/words.h"

#include <unicode/ubrk.h>
#include <unicode/utext.h>

#include "common/core/error.h"
#include "common/core/folding.h"

namespace akin {
namespace {

/// Keyboards differ in which apostrophe they type, and writers in whether they type one.
std::string without_apostrophes(std::string_view word) {
  constexpr std::string_view curly = "’";
  std::string kept;
  for (const char c : word) {
    if (c != '\'') kept += c;
    if (kept.ends_with(curly)) kept.resize(kept.size() - curly.size());
  }
  return kept;
}

}  // namespace

std::vector<Word> split_words(std::string_view text) {
  UErrorCode status = U_ZERO_ERROR;
  const icu::LocalUTextPointer source(utext_openUTF8(nullptr, text.data(), text.size(), &status));
  const icu::LocalUBreakIteratorPointer breaks(ubrk_open(UBRK_WORD, "", nullptr, 0, &status));
  if (U_SUCCESS(status)) ubrk_setUText(breaks.getAlias(), source.getAlias(), &status);
  if (U_FAILURE(status)) {
    throw Error(Error::Kind::internal, std::string("cannot find words: ") + u_errorName(status));
  }

  std::vector<Word> words;
  for (int start = 0, end = 0; (end = ubrk_next(breaks.getAlias())) != UBRK_DONE; start = end) {
    if (ubrk_getRuleStatus(breaks.getAlias()) < UBRK_WORD_NONE_LIMIT) continue;
    const std::string_view written = text.substr(start, end - start);
    words.push_back({written, without_apostrophes(folded(written))});
  }
  return words;
}

}  // namespace akin
