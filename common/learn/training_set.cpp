#include "common/learn/training_set.h"

#include <algorithm>
#include <cmath>

#include "common/dsp/kernels.h"
#include "common/dsp/linear_algebra.h"

namespace akin {
namespace {

/// Later components hold little, and time goes with the square of this.
constexpr std::size_t max_components = 256;

/// Enough for dozens of labels, and it leaves room in the index for what makes a song itself.
constexpr std::size_t max_directions = 24;

/// Added to each variance, as a share of the total over the number of training tracks, so that it
/// fades as they grow. Gains are level from 0.5 to 1.
constexpr float ridge = 0.7F;

/// Keeps the covariance invertible when tracks are all the same.
constexpr float least_variance = 1e-6F;

/// How much more it counts against a direction that one artist's tracks differ along it. That
/// needs no labels, so every track helps. Gains are level from 2 to 6.
constexpr float within_artist_weight = 3;

/// Chance makes as much agreement as disagreement. So agreement counts only past this share of the
/// strongest disagreement.
constexpr float noise_share = 0.5F;

/// Bounds the memory of a sum over tracks.
constexpr std::size_t batch_tracks = 4096;

/// The sum of a bᵀ over the first `count` tracks, where `fill(track, a, b)` finds zeros.
template <typename Fill>
Matrix sum_of_products(std::size_t count, std::size_t columns, const Fill& fill) {
  Matrix total(columns, columns);
  for (std::size_t first = 0; first < count; first += batch_tracks) {
    Matrix a(std::min(batch_tracks, count - first), columns);
    Matrix b(a.rows(), columns);
    for (std::size_t i = 0; i < a.rows(); ++i) fill(first + i, a.row(i), b.row(i));
    add_scaled(total.values(), product(transposed(a), b).values());
  }
  return total;
}

/// The sum and the number of the vectors in each of some groups.
struct Groups {
  Groups(std::size_t count, std::size_t columns) : sums(count, columns), sizes(count) {}

  void add(std::size_t group, std::span<const float> vector) {
    add_scaled(sums.row(group), vector);
    ++sizes[group];
  }

  /// Writes `vector` less the mean of `group`.
  void centre(std::size_t group, std::span<const float> vector, std::span<float> out) const {
    std::ranges::copy(vector, out.begin());
    add_scaled(out, sums.row(group), -1 / sizes[group]);
  }

  Matrix sums;
  std::vector<float> sizes;
};

/// The covariance of the `members` of `vectors` about the means of their groups.
Matrix covariance_within(const Matrix& vectors, std::span<const std::size_t> members,
                         const Groups& groups, const auto& group_of) {
  Matrix total = sum_of_products(members.size(), vectors.columns(), [&](auto i, auto a, auto b) {
    groups.centre(group_of(members[i]), vectors.row(members[i]), a);
    std::ranges::copy(a, b.begin());
  });
  scale(total.values(), 1.0F / members.size());
  return total;
}

/// What is left of a training set when some tracks are held out.
struct Fold {
  std::vector<std::size_t> tracks;
  std::vector<TrainingPair> pairs;
};

Fold without_held_out(const TrainingSet& examples, const std::vector<bool>& held_out) {
  Fold training;
  std::vector<bool> paired(held_out.size());
  for (const TrainingPair& pair : examples.pairs) {
    if (held_out[pair.a] || held_out[pair.b]) continue;
    training.pairs.push_back(pair);
    paired[pair.a] = paired[pair.b] = true;
  }
  for (std::size_t track = 0; track < held_out.size(); ++track) {
    if (paired[track] || (!held_out[track] && !examples.labels[track].empty())) {
      training.tracks.push_back(track);
    }
  }
  return training;
}

/// The sum of a bᵀ + b aᵀ over similar pairs, less that over dissimilar ones, about the mean of
/// `all`. A label stands for the pairs of its tracks, which together weigh as many as it has
/// tracks.
Matrix agreement_of(const TrainingSet& examples, const Matrix& vectors, const Fold& training,
                    const Groups& all) {
  const std::size_t columns = vectors.columns();
  Groups labels(examples.label_count, columns);
  std::vector<float> centred(columns);
  for (const std::size_t track : training.tracks) {
    all.centre(0, vectors.row(track), centred);
    for (const std::size_t label : examples.labels[track]) labels.add(label, centred);
  }
  Matrix agreement = sum_of_products(training.tracks.size(), columns, [&](auto i, auto a, auto b) {
    all.centre(0, vectors.row(training.tracks[i]), a);
    for (const std::size_t label : examples.labels[training.tracks[i]]) {
      add_scaled(b, labels.sums.row(label), 1 / labels.sizes[label]);
      add_scaled(b, a, -1 / labels.sizes[label]);
    }
  });
  const Matrix of_pairs =
      sum_of_products(training.pairs.size(), columns, [&](auto i, auto a, auto b) {
        const TrainingPair& pair = training.pairs[i];
        all.centre(0, vectors.row(pair.a), a);
        all.centre(0, vectors.row(pair.b), b);
        if (!pair.similar) scale(b, -1);
      });
  add_scaled(agreement.values(), of_pairs.values());
  add_scaled(agreement.values(), transposed(agreement).values());
  return agreement;
}

/// The directions with the most `agreement` for their `spread`, each as long as it is telling.
Matrix telling_directions(const Matrix& agreement, Matrix spread) {
  const Matrix whitening = whitening_matrix(std::move(spread));
  const auto [values, vectors] =
      decompose_symmetric(row_products(product(whitening, agreement), whitening));
  const float noise = noise_share * std::max(-values.back(), 0.0F);
  std::size_t count = 0;
  while (count < std::min(max_directions, values.size()) && values[count] > noise) ++count;
  Matrix directions = product(row_range(vectors, 0, count), whitening);
  for (std::size_t i = 0; i < count; ++i) scale(directions.row(i), std::sqrt(values[i] - noise));
  return directions;
}

Matrix with_columns(const Matrix& matrix, std::size_t columns) {
  Matrix resized(matrix.rows(), columns);
  for (std::size_t row = 0; row < matrix.rows(); ++row) {
    std::copy_n(matrix.row(row).begin(), std::min(columns, matrix.columns()),
                resized.row(row).begin());
  }
  return resized;
}

float sum_of_squares(const Matrix& matrix) {
  double total = 0;
  for (std::size_t row = 0; row < matrix.rows(); ++row)
    total += dot(matrix.row(row), matrix.row(row));
  return total;
}

}  // namespace

Learner::Learner(const TrainingSet& examples)
    : examples_(examples),
      leading_(with_columns(examples.tracks.vectors,
                            std::min(max_components, examples.tracks.vectors.columns()))) {
  Groups artists(std::ranges::max(examples.artists) + 1, leading_.columns());
  std::vector<std::size_t> tracks;
  for (std::size_t track = 0; track < leading_.rows(); ++track) {
    artists.add(examples.artists[track], leading_.row(track));
    tracks.push_back(track);
  }
  within_artists_ = covariance_within(leading_, tracks, artists,
                                      [&](std::size_t track) { return examples.artists[track]; });
}

Matrix Learner::learn(const std::vector<bool>& held_out) const {
  const std::size_t dimensions = examples_.tracks.vectors.columns();
  const Fold training = without_held_out(examples_, held_out);
  if (training.tracks.empty()) return {0, dimensions};
  Groups all(1, leading_.columns());
  for (const std::size_t track : training.tracks) all.add(0, leading_.row(track));

  Matrix spread = covariance_within(leading_, training.tracks, all, [](std::size_t) { return 0; });
  float variance = 0;
  for (std::size_t i = 0; i < spread.rows(); ++i) variance += spread(i, i);
  for (std::size_t i = 0; i < spread.rows(); ++i) {
    spread(i, i) += std::max(ridge * variance / training.tracks.size(), least_variance);
  }
  add_scaled(spread.values(), within_artists_.values(), within_artist_weight);
  Matrix directions =
      telling_directions(agreement_of(examples_, leading_, training, all), std::move(spread));

  // What is learned counts as much as the sound. More makes hubs of each label's typical tracks.
  const float learned = directions.empty() ? 0 : sum_of_squares(row_products(leading_, directions));
  if (learned == 0) return {0, dimensions};
  scale(directions.values(), std::sqrt(sum_of_squares(examples_.tracks.vectors) / learned));
  return with_columns(directions, dimensions);
}

}  // namespace akin
