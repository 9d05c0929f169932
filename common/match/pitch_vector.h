#pragma once

#include <bit>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <span>

#include "common/features/harmony/notes.h"

namespace akin {

/// A number for each pitch class. Twelve are too few to repay a call to a kernel, and compilers
/// leave loops over them scalar, so this holds them in three of the vectors that every CPU has.
class PitchVector {
 public:
  PitchVector() = default;

  /// The first twelve of `values`.
  explicit PitchVector(const float* values)
      : low_(load(values)), middle_(load(values + 4)), high_(load(values + 8)) {}

  explicit PitchVector(const std::uint8_t* values)
      : low_(widen(values)), middle_(widen(values + 4)), high_(widen(values + 8)) {}

  void store(float* values) const {
    std::memcpy(values, &low_, sizeof(Quad));
    std::memcpy(values + 4, &middle_, sizeof(Quad));
    std::memcpy(values + 8, &high_, sizeof(Quad));
  }

  PitchVector operator+(const PitchVector& other) const {
    return {low_ + other.low_, middle_ + other.middle_, high_ + other.high_};
  }
  PitchVector operator-(const PitchVector& other) const {
    return {low_ - other.low_, middle_ - other.middle_, high_ - other.high_};
  }
  PitchVector operator*(float factor) const {
    return {low_ * factor, middle_ * factor, high_ * factor};
  }

  float dot(const PitchVector& other) const {
    return total(low_ * other.low_ + middle_ * other.middle_ + high_ * other.high_);
  }

  /// Less its mean.
  PitchVector centred() const {
    const float mean = total(low_ + middle_ + high_) * (1.0F / pitch_classes);
    return {low_ - mean, middle_ - mean, high_ - mean};
  }

  /// Of unit length, or shorter if its squares add up to little more than `floor`.
  PitchVector normalised(float floor) const { return *this * (1 / std::sqrt(dot(*this) + floor)); }

  /// Each class gets the sum of the two that are a fifth away from it.
  PitchVector fifths() const {
    const auto from = [](Quad a, Quad b) {
      return __builtin_shufflevector(a, b, 1, 2, 3, 4) + __builtin_shufflevector(a, b, 3, 4, 5, 6);
    };
    return {from(middle_, high_), from(high_, low_), from(low_, middle_)};
  }

  /// The same for the two that are a semitone away.
  PitchVector semitones() const {
    const auto around = [](Quad before, Quad own, Quad after) {
      return __builtin_shufflevector(before, own, 3, 4, 5, 6) +
             __builtin_shufflevector(own, after, 1, 2, 3, 4);
    };
    return {around(high_, low_, middle_), around(low_, middle_, high_),
            around(middle_, high_, low_)};
  }

 private:
  using Quad = float __attribute__((vector_size(16)));

  PitchVector(Quad low, Quad middle, Quad high) : low_(low), middle_(middle), high_(high) {}

  static Quad load(const float* values) {
    Quad quad;
    std::memcpy(&quad, values, sizeof quad);
    return quad;
  }

  /// Weaves zeros in twice. Like the stored formats, it takes numbers to be little-endian.
  static Quad widen(const std::uint8_t* values) {
    using Ones = std::uint8_t __attribute__((vector_size(16)));
    using Twos = std::uint16_t __attribute__((vector_size(16)));
    using Fours = std::int32_t __attribute__((vector_size(16)));
    std::int32_t packed = 0;
    std::memcpy(&packed, values, sizeof packed);
    const Ones ones = __builtin_shufflevector(std::bit_cast<Ones>(Fours{packed}), Ones{}, 0, 16, 1,
                                              17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23);
    const Twos twos =
        __builtin_shufflevector(std::bit_cast<Twos>(ones), Twos{}, 0, 8, 1, 9, 2, 10, 3, 11);
    return __builtin_convertvector(std::bit_cast<Fours>(twos), Quad);
  }

  static float total(Quad quad) {
    const Quad pairs = quad + __builtin_shufflevector(quad, quad, 2, 3, 0, 1);
    return pairs[0] + pairs[1];
  }

  Quad low_{};
  Quad middle_{};
  Quad high_{};
};

/// A row of `Chroma` less its mean, at unit length. A flat row gives zeros.
inline PitchVector unit_chroma(std::span<const std::uint8_t> chroma) {
  return PitchVector(chroma.data()).centred().normalised(1);
}

}  // namespace akin
