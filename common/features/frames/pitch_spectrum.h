#pragma once

#include <array>
#include <cstddef>
#include <span>

namespace akin {

constexpr int lowest_note = 36;  ///< As a MIDI number: C2, 65 Hz.
constexpr std::size_t note_count = 72;

/// A note has a bin at concert pitch, and one a third of a semitone to either side.
constexpr std::size_t bins_per_note = 3;
constexpr std::size_t pitch_bins = note_count * bins_per_note;

/// The magnitudes of a power spectrum's peaks, on a scale of pitch. Bin `3 n + 1` is centred on
/// note `lowest_note + n`. `power_db` is `power` in decibels.
std::array<float, pitch_bins> pitch_spectrum(std::span<const float> power,
                                             std::span<const float> power_db);

}  // namespace akin
