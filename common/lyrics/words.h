#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace akin {

struct Word {
  std::string_view written;  ///< A part of the text that it was found in.
  std::string folded;        ///< The same in any case and any Unicode normalisation.
};

/// The words of UTF-8 `text`, without its spaces and punctuation. Languages that are written
/// without spaces, such as Chinese, Japanese and Thai, are divided by ICU's dictionaries.
std::vector<Word> split_words(std::string_view text);

}  // namespace akin
