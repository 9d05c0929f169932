#include "common/learn/trial.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <random>

#include "common/dsp/kernels.h"
#include "common/dsp/statistics.h"
#include "tests/support/signals.h"

namespace akin::testing {
namespace {

constexpr std::size_t dimensions = 24;

/// Where the two kinds of track differ. They vary as much in every other component.
constexpr std::size_t telling = 7;

std::size_t kind_of(std::size_t track) { return track % 2; }

/// Three tracks to an artist, with no labels or pairs.
TrainingSet made_up_tracks(std::size_t count, unsigned seed = 0) {
  Signal values = noise(1, seed, 1);
  values.resize(count * dimensions);
  TrainingSet examples{.tracks = {{values, dimensions}, std::vector<float>(count)},
                       .label_count = 2};
  for (std::size_t track = 0; track < count; ++track) {
    float& value = examples.tracks.vectors(track, telling);
    value = value / 3 + (kind_of(track) == 0 ? -0.5F : 0.5F);
    examples.artists.push_back(track / 6 * 2 + kind_of(track));
  }
  normalise_rows(examples.tracks.vectors);
  examples.labels.resize(count);
  return examples;
}

TrainingSet half_labelled(unsigned seed = 0) {
  TrainingSet examples = made_up_tracks(168, seed);
  for (std::size_t track = 0; track < 84; ++track) examples.labels[track] = {kind_of(track)};
  return examples;
}

TrainingSet paired() {
  TrainingSet examples = made_up_tracks(120);
  std::mt19937 random(1);
  while (examples.pairs.size() < 400) {
    const std::size_t a = random() % 120;
    const std::size_t b = random() % 120;
    if (a != b) examples.pairs.push_back({a, b, kind_of(a) == kind_of(b)});
  }
  return examples;
}

Trials trials_of(const TrainingSet& examples) { return try_learning(examples, Learner(examples)); }

/// The share of what is learned that lies along the telling component.
float telling_share(const TrainingSet& examples) {
  const Matrix emphasis = Learner(examples).learn(std::vector<bool>(examples.artists.size()));
  return std::pow(emphasis(0, telling), 2) / dot(emphasis.values(), emphasis.values());
}

TEST(Learner, FindsWhatLabelsOrPairsDependOn) {
  EXPECT_GT(telling_share(half_labelled()), 0.9);
  EXPECT_GT(telling_share(paired()), 0.8);
}

TEST(Learner, UsesNoLabelOrPairOfTheTracksHeldOut) {
  TrainingSet examples = paired();
  for (std::size_t track = 0; track < 60; ++track) examples.labels[track] = {kind_of(track)};
  std::vector<bool> held_out(120);
  std::fill_n(held_out.begin(), 12, true);
  const Matrix emphasis = Learner(examples).learn(held_out);
  for (std::size_t track = 0; track < 12; ++track) examples.labels[track] = {0};
  for (TrainingPair& pair : examples.pairs) pair.similar ^= held_out[pair.a] || held_out[pair.b];
  EXPECT_EQ(Learner(examples).learn(held_out), emphasis);
}

TEST(Trials, FavourLabelsThatCanBeHeard) {
  const Trials trials = trials_of(half_labelled());
  EXPECT_TRUE(trials.favour_learning());
  EXPECT_GT(trials.precision->after, trials.precision->before + 0.15);
  EXPECT_EQ(trials.precision->cases, 84);
  EXPECT_FALSE(trials.pair_order);
}

TEST(Trials, FavourPairsThatCanBeHeard) {
  const Trials trials = trials_of(paired());
  EXPECT_TRUE(trials.favour_learning());
  EXPECT_GT(trials.pair_order->after, 0.9);
  EXPECT_EQ(trials.pair_order->cases, 400);
}

TEST(Trials, DeclineRandomLabelsAndVerdicts) {
  for (unsigned seed = 0; seed < 40; ++seed) {
    std::mt19937 random(seed);
    TrainingSet labelled = half_labelled(seed);
    for (std::size_t track = 0; track < 84; ++track) labelled.labels[track] = {random() % 2};
    EXPECT_FALSE(trials_of(labelled).favour_learning()) << seed;
    TrainingSet judged = paired();
    for (TrainingPair& pair : judged.pairs) pair.similar = random() % 4 == 0;
    EXPECT_FALSE(trials_of(judged).favour_learning()) << seed;
  }
}

TEST(Trials, DeclineLabelsThatThePairsContradict) {
  TrainingSet examples = made_up_tracks(600);
  const Matrix& vectors = examples.tracks.vectors;
  for (std::size_t track = 0; track < 600; ++track) {
    examples.labels[track] = {kind_of(track)};
    const std::size_t other = (7 * track + track / 2 + 1) % 600;
    if (track % 4 < 2)
      examples.pairs.push_back({track, other, dot(vectors.row(track), vectors.row(other)) > 0});
  }
  const Trials trials = trials_of(examples);
  EXPECT_TRUE(trials.average_precision->is_clear_gain);
  EXPECT_FALSE(trials.favour_learning());
}

TEST(Trials, DeclineWhenEveryTrackIsTheSame) {
  TrainingSet examples = half_labelled();
  std::ranges::fill(examples.tracks.vectors.values(), 0);
  const Trials trials = trials_of(examples);
  EXPECT_FALSE(trials.favour_learning());
  EXPECT_EQ(trials.precision->after, trials.precision->before);
}

TEST(Trials, AreAbsentWhenNoTwoArtistsShareALabel) {
  TrainingSet examples = made_up_tracks(60);
  examples.label_count = 60;
  for (std::size_t track = 0; track < 60; ++track)
    examples.labels[track] = {examples.artists[track]};
  EXPECT_FALSE(trials_of(examples).precision);
}

}  // namespace
}  // namespace akin::testing
