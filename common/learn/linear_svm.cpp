#include "common/learn/linear_svm.h"

#include <linear.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <mutex>

namespace akin {
namespace {

/// The cost of a mistake. Accuracy is level from 0.3 to 1, and lower trains faster.
constexpr double mistake_cost = 0.5;

/// A tighter fit takes longer and changes next to no answer.
constexpr double tolerance = 0.3;

/// What brings `song`, after `gains`, to unit length.
double unit_scale(const SparseVector& song, std::span<const float> gains) {
  double squares = 0;
  for (const auto& [column, value] : song) squares += std::pow(value * gains[column], 2);
  return squares == 0 ? 0 : 1 / std::sqrt(squares);
}

std::vector<double> solve(const problem& examples) {
  // LIBLINEAR shuffles with rand(), so it is repeatable only from one seed, on one thread at a
  // time.
  static std::mutex mutex;
  const std::scoped_lock lock(mutex);
  std::srand(1);
  set_print_string_function([](const char* /*progress*/) {});
  const parameter settings{.solver_type = L2R_L2LOSS_SVC_DUAL, .eps = tolerance, .C = mistake_cost};
  model* trained = train(&examples, &settings);
  std::vector<double> weights(trained->w, trained->w + examples.n);
  free_and_destroy_model(&trained);
  return weights;
}

}  // namespace

LinearSvm::LinearSvm() = default;
LinearSvm::~LinearSvm() = default;

void LinearSvm::train(std::span<const Example> examples, std::vector<float> gains) {
  gains_ = std::move(gains);
  weights_.assign(gains_.size() + 1, 0);
  const std::size_t members = std::ranges::count(examples, true, &Example::is_member);
  if (members == 0 || members == examples.size()) {
    weights_.back() = members == 0 ? -1 : 1;
    return;
  }

  // LIBLINEAR counts columns from 1. Each row ends with the bias's column and an index of -1.
  const int columns = weights_.size();
  std::size_t size = 0;
  for (const Example& example : examples) size += example.features->size() + 2;
  nodes_.resize(size);
  std::vector<feature_node*> rows;
  std::vector<double> signs;
  feature_node* next = nodes_.data();
  for (const auto& [features, is_member] : examples) {
    rows.push_back(next);
    signs.push_back(is_member ? 1 : -1);
    const double scale = unit_scale(*features, gains_);
    for (const auto& [column, value] : *features) {
      *next++ = {static_cast<int>(column) + 1, scale * value * gains_[column]};
    }
    *next++ = {columns, 1};
    *next++ = {-1, 0};
  }
  weights_ = solve({static_cast<int>(rows.size()), columns, signs.data(), rows.data(), 1});
}

double LinearSvm::margin(const SparseVector& song) const {
  double total = 0;
  for (const auto& [column, value] : song) total += value * gains_[column] * weights_[column];
  return total * unit_scale(song, gains_) + weights_.back();
}

}  // namespace akin
