#pragma once

#include "common/features/segment.h"

// Pooled blocks for the colour of a sound, and how widely it ranges.

namespace akin {

BlockValues mfcc_means(const Segment& segment);

/// The matrix logarithm of the MFCCs' covariance, laid out so that the Euclidean distance between
/// two blocks is the Frobenius distance between the logarithms.
BlockValues mfcc_covariance(const Segment& segment);

/// The same for the change in the MFCCs over two frames.
BlockValues mfcc_change_covariance(const Segment& segment);

/// The low, middle and high levels of each band.
BlockValues band_levels(const Segment& segment);

/// The sizes of each band's rises and falls, both the usual and the sharpest.
BlockValues band_changes(const Segment& segment);

/// The low, middle and high spectral contrast of each octave.
BlockValues contrast_levels(const Segment& segment);

}  // namespace akin
