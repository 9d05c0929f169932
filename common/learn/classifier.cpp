#include "common/learn/classifier.h"

#include <algorithm>
#include <cmath>

#include "common/core/matrix.h"
#include "common/core/parallel.h"
#include "common/dsp/kernels.h"
#include "common/dsp/linear_algebra.h"

namespace akin {
namespace {

/// Added to each term's rate, as a share of the mean rate, so that a rare term proves little.
constexpr float rate_smoothing = 0.3F;

/// The gain of a term that is as common in a style as outside it.
constexpr float least_gain = 0.3F;

/// One thread can train at a time, and one more can prepare its examples meanwhile.
constexpr std::size_t max_threads = 2;

/// A row for each style: the mean features of its songs in `training`. A prolific artist's songs
/// count for less, since one writer's habits are not a style.
Matrix term_rates(const Classified& songs, std::span<const std::size_t> training) {
  std::vector<float> by_artist(std::ranges::max(songs.artists) + 1);
  for (const std::size_t song : training) ++by_artist[songs.artists[song]];
  Matrix rates(songs.style_count, songs.features.columns);
  std::vector<float> totals(songs.style_count);
  for (const std::size_t song : training) {
    const float weight = 1 / std::sqrt(by_artist[songs.artists[song]]);
    totals[songs.styles[song]] += weight;
    for (const auto& [column, value] : songs.features.songs[song]) {
      rates(songs.styles[song], column) += weight * value;
    }
  }
  for (std::size_t style = 0; style < rates.rows(); ++style) {
    if (totals[style] > 0) scale(rates.row(style), 1 / totals[style]);
  }
  return rates;
}

/// How far each term's rate in `style` is from its rate in the others, as in Wang and Manning's
/// support vector machine with naive Bayes features.
std::vector<float> term_gains(const Matrix& rates, std::size_t style) {
  std::vector<float> gains = column_means(rates);
  const float smoothing = rate_smoothing * sum(gains) / gains.size();
  for (std::size_t term = 0; term < gains.size(); ++term) {
    const float inside = rates(style, term);
    const float outside = std::max(gains[term] * rates.rows() - inside, 0.0F) / (rates.rows() - 1);
    gains[term] = least_gain;
    if (smoothing > 0)
      gains[term] += std::abs(std::log((inside + smoothing) / (outside + smoothing)));
  }
  return gains;
}

}  // namespace

std::vector<std::size_t> cross_classify(const Classified& songs, std::span<const std::size_t> folds,
                                        const std::function<void()>& on_step) {
  Matrix margins(folds.size(), songs.style_count);
  const auto classify_fold = [&](std::size_t fold) {
    std::vector<std::size_t> training;
    std::vector<std::size_t> testing;
    for (std::size_t song = 0; song < folds.size(); ++song) {
      (folds[song] == fold ? testing : training).push_back(song);
    }
    const Matrix rates = songs.features_are_terms ? term_rates(songs, training) : Matrix();
    LinearSvm svm;
    for (std::size_t style = 0; style < songs.style_count; ++style) {
      on_step();
      std::vector<LinearSvm::Example> examples;
      for (const std::size_t song : training) {
        examples.push_back({&songs.features.songs[song], songs.styles[song] == style});
      }
      svm.train(examples, rates.empty() ? std::vector<float>(songs.features.columns, 1)
                                        : term_gains(rates, style));
      for (const std::size_t song : testing) {
        margins(song, style) = svm.margin(songs.features.songs[song]);
      }
    }
  };
  parallel_for(std::ranges::max(folds) + 1, classify_fold,
               std::min(available_cores(), max_threads));

  std::vector<std::size_t> answers;
  for (std::size_t song = 0; song < folds.size(); ++song) {
    answers.push_back(std::ranges::max_element(margins.row(song)) - margins.row(song).begin());
  }
  return answers;
}

}  // namespace akin
