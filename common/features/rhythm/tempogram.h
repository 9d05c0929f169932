#pragma once

#include <cstddef>
#include <vector>

#include "common/core/matrix.h"

namespace akin {

/// Tempos are tried from 40 to 450 BPM, in steps of 0.7%.
constexpr float slowest_tempo_bpm = 40;
constexpr int tempo_bins_per_octave = 96;
constexpr int tempo_bins = 7 * tempo_bins_per_octave / 2;

float bpm_of_bin(int bin);

/// The time from beat to beat, in frames.
float period_of_bin(int bin);

/// How strongly the onsets repeat at each tempo, in each stretch of about 12 s.
struct Tempogram {
  Matrix salience;  ///< A row for each stretch, a column for each tempo bin: from -1 to 1.
  std::vector<std::size_t> centre_frames;  ///< Of each stretch, rising. There is at least one.
};

/// Takes `OnsetStrength::by_register`. Salience is the mean, over the first multiples of the beat
/// period, of the generalised autocorrelation of Percival and Tzanetakis, "Streamlined tempo
/// estimation based on autocorrelation and cross-correlation with pulses" (2014).
Tempogram find_tempogram(const Matrix& onsets);

}  // namespace akin
