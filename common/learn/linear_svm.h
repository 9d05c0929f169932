#pragma once

#include <cstdint>
#include <span>
#include <vector>

struct feature_node;

namespace akin {

struct SparseEntry {
  std::uint32_t column = 0;
  float value = 0;
};

/// One song's features that are not 0, in rising order of column.
using SparseVector = std::vector<SparseEntry>;

/// A linear support vector machine that tells one class from the rest, trained by LIBLINEAR. It
/// sees each song's features multiplied by a gain for each column, and then at unit length.
class LinearSvm {
 public:
  struct Example {
    const SparseVector* features;
    bool is_member;
  };

  LinearSvm();
  ~LinearSvm();

  /// Replaces any earlier training. The same arguments give the same machine.
  void train(std::span<const Example> examples, std::vector<float> gains);

  /// About 1 for a clear member, and -1 for a song that is clearly not.
  double margin(const SparseVector& song) const;

 private:
  std::vector<float> gains_;
  std::vector<double> weights_;      // One for each column, then the bias.
  std::vector<feature_node> nodes_;  // Kept: getting this memory anew costs a fifth of training.
};

}  // namespace akin
