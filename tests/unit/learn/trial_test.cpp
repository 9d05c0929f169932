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
Lesson made_up_tracks(std::size_t count, unsigned seed = 0) {
  Signal values = noise(1, seed, 1);
  values.resize(count * dimensions);
  Lesson lesson{.tracks = {{values, dimensions}, std::vector<float>(count)}, .label_count = 2};
  for (std::size_t track = 0; track < count; ++track) {
    float& value = lesson.tracks.vectors(track, telling);
    value = value / 3 + (kind_of(track) == 0 ? -0.5F : 0.5F);
    lesson.artists.push_back(track / 6 * 2 + kind_of(track));
  }
  normalise_rows(lesson.tracks.vectors);
  lesson.labels.resize(count);
  return lesson;
}

Lesson half_labelled(unsigned seed = 0) {
  Lesson lesson = made_up_tracks(168, seed);
  for (std::size_t track = 0; track < 84; ++track) lesson.labels[track] = {kind_of(track)};
  return lesson;
}

Lesson paired() {
  Lesson lesson = made_up_tracks(120);
  std::mt19937 random(1);
  while (lesson.pairs.size() < 400) {
    const std::size_t a = random() % 120;
    const std::size_t b = random() % 120;
    if (a != b) lesson.pairs.push_back({a, b, kind_of(a) == kind_of(b)});
  }
  return lesson;
}

Trials trials_of(const Lesson& lesson) { return try_learning(lesson, Learner(lesson)); }

/// The share of what is learned that lies along the telling component.
float telling_share(const Lesson& lesson) {
  const Matrix emphasis = Learner(lesson).learn(std::vector<bool>(lesson.artists.size()));
  return std::pow(emphasis(0, telling), 2) / dot(emphasis.values(), emphasis.values());
}

TEST(Learner, FindsWhatLabelsOrPairsDependOn) {
  EXPECT_GT(telling_share(half_labelled()), 0.9);
  EXPECT_GT(telling_share(paired()), 0.8);
}

TEST(Learner, UsesNoLabelOrPairOfTheTracksHeldOut) {
  Lesson lesson = paired();
  for (std::size_t track = 0; track < 60; ++track) lesson.labels[track] = {kind_of(track)};
  std::vector<bool> held_out(120);
  std::fill_n(held_out.begin(), 12, true);
  const Matrix emphasis = Learner(lesson).learn(held_out);
  for (std::size_t track = 0; track < 12; ++track) lesson.labels[track] = {0};
  for (LessonPair& pair : lesson.pairs) pair.similar ^= held_out[pair.a] || held_out[pair.b];
  EXPECT_EQ(Learner(lesson).learn(held_out), emphasis);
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
    Lesson labelled = half_labelled(seed);
    for (std::size_t track = 0; track < 84; ++track) labelled.labels[track] = {random() % 2};
    EXPECT_FALSE(trials_of(labelled).favour_learning()) << seed;
    Lesson judged = paired();
    for (LessonPair& pair : judged.pairs) pair.similar = random() % 4 == 0;
    EXPECT_FALSE(trials_of(judged).favour_learning()) << seed;
  }
}

TEST(Trials, DeclineLabelsThatThePairsContradict) {
  Lesson lesson = made_up_tracks(600);
  const Matrix& vectors = lesson.tracks.vectors;
  for (std::size_t track = 0; track < 600; ++track) {
    lesson.labels[track] = {kind_of(track)};
    const std::size_t other = (7 * track + track / 2 + 1) % 600;
    if (track % 4 < 2)
      lesson.pairs.push_back({track, other, dot(vectors.row(track), vectors.row(other)) > 0});
  }
  const Trials trials = trials_of(lesson);
  EXPECT_TRUE(trials.average_precision->is_clear_gain);
  EXPECT_FALSE(trials.favour_learning());
}

TEST(Trials, DeclineWhenEveryTrackIsTheSame) {
  Lesson lesson = half_labelled();
  std::ranges::fill(lesson.tracks.vectors.values(), 0);
  const Trials trials = trials_of(lesson);
  EXPECT_FALSE(trials.favour_learning());
  EXPECT_EQ(trials.precision->after, trials.precision->before);
}

TEST(Trials, AreAbsentWhenNoTwoArtistsShareALabel) {
  Lesson lesson = made_up_tracks(60);
  lesson.label_count = 60;
  for (std::size_t track = 0; track < 60; ++track) lesson.labels[track] = {lesson.artists[track]};
  EXPECT_FALSE(trials_of(lesson).precision);
}

}  // namespace
}  // namespace akin::testing
