#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace akin {

struct SharedPhrase {
  std::string text;  ///< As in `a`, with " / " between lines. A long one ends early, with "…".
  std::size_t words = 0;
};

struct SharedWords {
  /// From 0 for no word in common to 1 for the same words as often: the cosine of the square roots
  /// of the words' counts, so that a chorus does not outweigh the verses.
  double vocabulary = 0;

  /// Up to five runs of three or more words, the longest first. None repeats a part of another.
  std::vector<SharedPhrase> phrases;
};

/// Whether `lyrics` have any word that is sung.
bool has_words(std::string_view lyrics);

/// What the lyrics of two songs have in common, whatever their case, punctuation and line breaks.
SharedWords shared_words(std::string_view a, std::string_view b);

}  // namespace akin
