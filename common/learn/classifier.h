#pragma once

#include <cstddef>
#include <functional>
#include <span>
#include <vector>

#include "common/learn/terms.h"

namespace akin {

/// Songs whose styles are known.
struct Classified {
  FeatureTable features;
  bool features_are_terms = false;  ///< None is negative, and few say anything of a given style.
  std::vector<std::size_t> styles;  ///< Each below `style_count`.
  std::size_t style_count = 0;
  std::vector<std::size_t> artists;
};

/// The style that each song is given by a classifier trained on the songs of the other folds.
/// `on_step` is called between steps, from any thread, and may throw to stop the work.
std::vector<std::size_t> cross_classify(const Classified& songs, std::span<const std::size_t> folds,
                                        const std::function<void()>& on_step);

}  // namespace akin
