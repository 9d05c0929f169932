#include "common/match/loop.h"

#include <algorithm>
#include <initializer_list>
#include <utility>

#include "common/dsp/kernels.h"
#include "common/dsp/statistics.h"
#include "common/match/pitch_vector.h"
#include "common/match/profile.h"

namespace akin {
namespace {

// From one bar to a twelve-bar blues. What repeats more slowly is a verse.
constexpr std::size_t shortest_loop_slices = 4;
constexpr std::size_t longest_loop_slices = 70;

/// Accompaniments share a loop if they stay this alike when one is moved by its length.
constexpr float loop_share = 0.75F;

/// An accompaniment that stays less like itself than this, a round later, is no loop.
constexpr float least_repetition = 0.5F;

/// A treble that changes less than this from one round to the next is part of the loop.
constexpr float least_melody = 0.2F;

/// Two tracks have one melody if this much of that change is the same in both.
constexpr float shared_melody = 0.25F;

/// Some registers of the two tracks, side by side along a path and in one key.
class Voices {
 public:
  using Registers = std::initializer_list<Chroma Harmony::*>;

  Voices(const Harmony& seed, const Harmony& other, std::span<const Cell> path, int semitones,
         Registers registers)
      : seed_(along(seed, path, &Cell::a, 0, registers)),
        other_(along(other, path, &Cell::b, semitones, registers)) {}

  /// How alike the tracks are when one is moved by `lag` cells.
  float between(std::size_t lag) const {
    return (likeness(seed_, other_, lag) + likeness(other_, seed_, lag)) / 2;
  }

  /// How like each track is to itself, `lag` cells later.
  float within(std::size_t lag) const {
    return (likeness(seed_, seed_, lag) + likeness(other_, other_, lag)) / 2;
  }

 private:
  static Matrix along(const Harmony& harmony, std::span<const Cell> path, std::size_t Cell::* side,
                      int semitones, Registers registers) {
    Matrix rows(path.size(), registers.size() * pitch_classes);
    std::span<float> out = rows.values();
    for (const Cell& cell : path) {
      for (const auto chroma : registers) {
        unit_chroma((harmony.*chroma).row(cell.*side)).store(out.data());
        out = out.subspan(pitch_classes);
      }
    }
    transpose_down(rows.values(), semitones, rows.values());
    return centred(std::move(rows));
  }

  static float likeness(const Matrix& x, const Matrix& y, std::size_t lag) {
    const auto later = y.values().subspan(lag * y.columns());
    return dot(x.values().first(later.size()), later) / (x.rows() - lag);
  }

  Matrix seed_;
  Matrix other_;
};

}  // namespace

bool share_only_a_loop(const Harmony& seed, const Harmony& other, std::span<const Cell> path,
                       int semitones) {
  if (path.empty()) return false;
  const Voices accompaniment(seed, other, path, semitones, {&Harmony::bass, &Harmony::chroma});
  std::size_t loop = 0;
  float best = loop_share * accompaniment.between(0);
  for (std::size_t lag = shortest_loop_slices;
       lag <= std::min(longest_loop_slices, path.size() / 2); ++lag) {
    if (const float moved = accompaniment.between(lag); moved > best) {
      best = moved;
      loop = lag;
    }
  }
  if (loop == 0 || accompaniment.within(loop) < least_repetition * accompaniment.within(0))
    return false;

  const Voices melody(seed, other, path, semitones, {&Harmony::treble});
  const float change = melody.within(0) - melody.within(loop);
  return change > least_melody && melody.between(0) - melody.between(loop) < shared_melody * change;
}

}  // namespace akin
