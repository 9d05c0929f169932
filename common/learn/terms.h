#pragma once

#include <cstddef>
#include <span>
#include <string_view>
#include <vector>

#include "common/learn/linear_svm.h"

namespace akin {

struct FeatureTable {
  std::vector<SparseVector> songs;
  std::size_t columns = 0;
};

/// Which terms each of `lyrics` has, the rarer weighing more. A term is a word, a pair of words, or
/// four characters as written, which catch endings, rhymes and punctuation in any language.
FeatureTable terms_of(std::span<const std::string_view> lyrics);

}  // namespace akin
