#pragma once

#include <span>
#include <vector>

#include "common/features/frames/frames.h"

// Synthetic signals with known answers.

namespace akin::testing {

using Signal = std::vector<float>;

Signal sine(double hz, double seconds, float amplitude = 0.5F, int rate_hz = sample_rate_hz);

/// White noise, the same for the same seed on every platform.
Signal noise(double seconds, unsigned seed, float amplitude = 0.1F, int rate_hz = sample_rate_hz);

Signal silence(double seconds, int rate_hz = sample_rate_hz);

Signal joined(const std::vector<Signal>& parts);

/// Adds `part` into `signal` from `at_seconds` on, cutting off what does not fit.
void mix_into(Signal& signal, std::span<const float> part, double at_seconds = 0);

double note_hz(double midi_note);

float root_mean_square(std::span<const float> signal);

Frames frames_of(std::span<const float> signal);

}  // namespace akin::testing
