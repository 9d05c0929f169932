#pragma once

#include <cstddef>
#include <cstdint>

#include "common/core/matrix.h"
#include "common/features/frames/frame_table.h"

namespace akin {

/// Bands from about 350 Hz to 1.9 kHz: where a lead voice is, and what every codec keeps.
constexpr std::size_t level_bands = 6;

/// How loud each band of the mix is, in steps of 0.25 dB up to 255 for the loudest. `mel` is
/// `Frames::bands`. There is a row for every `frames_per_row` frames, or part of that at the end.
/// Neighbouring rows overlap, so that levels between two can be interpolated.
Table<std::uint8_t> band_levels(const FrameTable& mel, std::size_t frames_per_row);

/// `band_levels` as power, with 1 for the loudest.
Matrix band_powers(const Table<std::uint8_t>& levels);

}  // namespace akin
