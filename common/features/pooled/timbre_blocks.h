#pragma once

#include "common/features/pooled/segment.h"

// Pooled blocks for the colour and the texture of a sound. A mean says what is there; a covariance
// says what rises and falls together, which is what tells one instrument or ensemble from another.

namespace akin {

BlockValues mfcc_means(const Segment& segment);

BlockValues mfcc_covariance(const Segment& segment);

/// The low, middle and high contrast, steadiness and density of each register.
BlockValues texture_levels(const Segment& segment);

/// The covariance of note strength, contrast and steadiness, over all registers.
BlockValues texture_covariance(const Segment& segment);

/// The covariance of the changes, from note to note, in strength, contrast, level and density.
BlockValues texture_change(const Segment& segment);

}  // namespace akin
