#include "common/learn/trial.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>

#include "common/core/parallel.h"
#include "common/dsp/kernels.h"
#include "common/dsp/linear_algebra.h"
#include "common/learn/folds.h"
#include "common/model/emphasis.h"

namespace akin {
namespace {

/// Each fit sees nine tenths of the training set, so its gain is nearly that of the whole.
constexpr std::size_t fold_count = 10;

constexpr std::size_t precision_depth = 5;
constexpr std::size_t average_depth = 100;

// Enough to measure a gain to a fraction of a point.
constexpr std::size_t max_seeds = 4000;
constexpr std::size_t max_candidates = 16'000;
constexpr std::size_t max_tested_pairs = 20'000;

// In standard errors. Cases share what they were trained on, so a gain is noisier than it looks,
// and random labels pass the first of these once in 15 times. They cannot be heard at all, which
// the second tests with room to spare.
constexpr double clear_change = 2;
constexpr double clearly_above_chance = 4.5;

/// A smaller change is not worth new scores, however sure it is.
constexpr double least_change = 0.005;

/// A seed or a pair. A measure is the mean of its cases.
struct Case {
  std::size_t artist = 0;
  double chance = 0;
  double before = 0;
  double after = 0;
};

struct Estimate {
  double mean = 0;
  double error = 0;
  std::size_t artists = 0;

  /// By `margin` standard errors, widened as Student's t is for few artists.
  bool is_above_zero(double margin) const {
    return mean > least_change &&
           mean > error * (margin + (std::pow(margin, 3) + margin) / (4.0 * (artists - 1)));
  }
};

/// One artist's cases err together, so the error is taken over artists.
Estimate estimate(std::span<const Case> cases, const auto& value_of) {
  Estimate result;
  for (const Case& one : cases) result.mean += value_of(one) / cases.size();
  std::map<std::size_t, double> residuals;
  for (const Case& one : cases) residuals[one.artist] += value_of(one) - result.mean;
  double squares = 0;
  for (const auto& [artist, residual] : residuals) squares += residual * residual;
  result.artists = residuals.size();
  result.error = std::sqrt(squares * result.artists / (result.artists - 1.0)) / cases.size();
  return result;
}

std::optional<Trial> trial_of(std::span<const Case> cases) {
  const Estimate gain = estimate(cases, [](const Case& c) { return c.after - c.before; });
  if (cases.size() < min_trial_cases || gain.artists < min_trial_artists) return std::nullopt;
  const Estimate skill = estimate(cases, [](const Case& c) { return c.after - c.chance; });
  const double before = estimate(cases, [](const Case& c) { return c.before; }).mean;
  return Trial{before,
               before + gain.mean,
               gain.error,
               cases.size(),
               gain.is_above_zero(clear_change) && skill.is_above_zero(clearly_above_chance),
               Estimate{-gain.mean, gain.error, gain.artists}.is_above_zero(clear_change)};
}

Embeddings select(const Embeddings& all, std::span<const std::size_t> tracks) {
  Embeddings chosen{Matrix(0, all.vectors.columns())};
  for (const std::size_t track : tracks) {
    chosen.vectors.append(all.vectors.row(track));
    chosen.offsets.push_back(all.offsets[track]);
  }
  return chosen;
}

/// The tracks of one fold, and the map that was learned without them.
struct Fold {
  std::vector<bool> held_out;
  Matrix map;
};

std::vector<Fold> learn_folds(const TrainingSet& examples, const Learner& learner) {
  // Tracks with no label are a class of their own.
  std::vector<std::size_t> classes;
  for (const auto& labels : examples.labels) classes.push_back(labels.empty() ? 0 : labels[0] + 1);
  const std::vector<std::size_t> assigned = assign_folds(examples.artists, classes, fold_count);
  std::vector<Fold> folds(fold_count);
  parallel_for(fold_count, [&](std::size_t fold) {
    for (const std::size_t own : assigned) folds[fold].held_out.push_back(own == fold);
    folds[fold].map = emphasis_map(learner.learn(folds[fold].held_out));
  });
  return folds;
}

/// Ranks labelled tracks for labelled seeds.
class LabelTrial {
 public:
  explicit LabelTrial(const TrainingSet& examples) : examples_(examples) {
    for (std::size_t track = 0; track < examples.labels.size(); ++track) {
      if (!examples.labels[track].empty() && tracks_.size() < max_candidates)
        tracks_.push_back(track);
    }
    before_ = select(examples.tracks, tracks_);
  }

  void add(const Fold& fold) {
    std::vector<std::size_t> seeds;
    for (std::size_t i = 0; i < std::min(tracks_.size(), max_seeds); ++i) {
      if (fold.held_out[tracks_[i]]) seeds.push_back(i);
    }
    if (seeds.empty()) return;
    const Matrix before = affinities(before_, seeds);
    const Matrix after = affinities(mapped(examples_.kind, before_, fold.map), seeds);
    for (std::size_t i = 0; i < seeds.size(); ++i)
      add(tracks_[seeds[i]], before.row(i), after.row(i));
  }

  std::vector<Case> precision;
  std::vector<Case> average_precision;

 private:
  struct Candidate {
    std::size_t position;
    bool is_right;
  };

  /// Without the seed's own offset, which changes no ranking.
  static Matrix affinities(const Embeddings& tracks, std::span<const std::size_t> seeds) {
    Matrix products = row_products(select(tracks, seeds).vectors, tracks.vectors);
    for (std::size_t i = 0; i < seeds.size(); ++i) add_scaled(products.row(i), tracks.offsets, -1);
    return products;
  }

  /// The precision at `precision_depth`, and its mean down to `average_depth`.
  static std::array<double, 2> judge(std::vector<Candidate> candidates,
                                     std::span<const float> affinities) {
    const std::size_t depth = std::min(average_depth, candidates.size());
    std::ranges::partial_sort(candidates, candidates.begin() + depth, {}, [&](const Candidate& c) {
      return std::pair(-affinities[c.position], c.position);
    });
    std::array<double, 2> shares{};
    double right = 0;
    for (std::size_t count = 1; count <= depth; ++count) {
      right += candidates[count - 1].is_right ? 1 : 0;
      if (count <= precision_depth) shares[0] = right / count;
      shares[1] += right / count / depth;
    }
    return shares;
  }

  void add(std::size_t seed, std::span<const float> before, std::span<const float> after) {
    const std::vector<std::size_t>& own = examples_.labels[seed];
    std::vector<Candidate> candidates;
    for (std::size_t i = 0; i < tracks_.size(); ++i) {
      if (examples_.artists[tracks_[i]] == examples_.artists[seed]) continue;
      candidates.push_back(
          {i, std::ranges::find_first_of(own, examples_.labels[tracks_[i]]) != own.end()});
    }
    const double right = std::ranges::count(candidates, true, &Candidate::is_right);
    if (right == 0) return;
    const auto was = judge(candidates, before);
    const auto is = judge(candidates, after);
    precision.push_back({examples_.artists[seed], right / candidates.size(), was[0], is[0]});
    average_precision.push_back(
        {examples_.artists[seed], right / candidates.size(), was[1], is[1]});
  }

  const TrainingSet& examples_;
  std::vector<std::size_t> tracks_;
  Embeddings before_;
};

/// Values whose mean is the share of (similar, dissimilar) pairs that `affinities` put in order,
/// and whose spread gives its error, as in the method of DeLong et al.
std::vector<double> order_values(std::span<const TrainingPair> pairs,
                                 std::span<const float> affinities) {
  std::map<bool, std::vector<float>> sorted;
  for (std::size_t i = 0; i < pairs.size(); ++i) sorted[pairs[i].similar].push_back(affinities[i]);
  for (auto& [similar, values] : sorted) std::ranges::sort(values);
  std::vector<double> shares;
  double mean = 0;
  for (std::size_t i = 0; i < pairs.size(); ++i) {
    const std::vector<float>& others = sorted[!pairs[i].similar];
    const auto [first_tie, beyond] = std::equal_range(others.begin(), others.end(), affinities[i]);
    const double below = (first_tie - others.begin() + (beyond - first_tie) / 2.0) / others.size();
    shares.push_back(pairs[i].similar ? below : 1 - below);
    mean += shares.back() / pairs.size();
  }
  for (std::size_t i = 0; i < pairs.size(); ++i) {
    shares[i] = mean + (shares[i] - mean) * pairs.size() / sorted[pairs[i].similar].size();
  }
  return shares;
}

/// Each pair is scored by what was learned without its first track's artist.
std::vector<Case> pair_cases(const TrainingSet& examples, std::span<const Fold> folds) {
  std::vector<TrainingPair> pairs;
  std::vector<float> before;
  std::vector<float> after;
  for (const Fold& fold : folds) {
    std::vector<std::size_t> tracks;
    std::map<bool, std::size_t> taken;
    for (const TrainingPair& pair : examples.pairs) {
      if (!fold.held_out[pair.a] || ++taken[pair.similar] > max_tested_pairs / fold_count / 2)
        continue;
      pairs.push_back(pair);
      tracks.insert(tracks.end(), {pair.a, pair.b});
    }
    const Embeddings plain = select(examples.tracks, tracks);
    const Embeddings learned = mapped(examples.kind, plain, fold.map);
    for (std::size_t i = 0; i < tracks.size(); i += 2) {
      before.push_back(plain.affinity(i, i + 1));
      after.push_back(learned.affinity(i, i + 1));
    }
  }
  const std::size_t similar = std::ranges::count(pairs, true, &TrainingPair::similar);
  if (std::min(similar, pairs.size() - similar) < min_trial_cases / 2) return {};

  const std::vector<double> was = order_values(pairs, before);
  const std::vector<double> is = order_values(pairs, after);
  std::vector<Case> cases;
  for (std::size_t i = 0; i < pairs.size(); ++i) {
    cases.push_back({examples.artists[pairs[i].a], 0.5, was[i], is[i]});
  }
  return cases;
}

}  // namespace

bool Trials::favour_learning() const {
  const Trial labels = average_precision.value_or(Trial{});
  const Trial pairs = pair_order.value_or(Trial{});
  return (labels.is_clear_gain || pairs.is_clear_gain) && !labels.is_clear_loss &&
         !pairs.is_clear_loss;
}

Trials try_learning(const TrainingSet& examples, const Learner& learner) {
  const std::vector<Fold> folds = learn_folds(examples, learner);
  LabelTrial labels(examples);
  for (const Fold& fold : folds) labels.add(fold);
  return {trial_of(labels.precision), trial_of(labels.average_precision),
          trial_of(pair_cases(examples, folds))};
}

}  // namespace akin
