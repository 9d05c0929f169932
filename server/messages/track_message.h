#pragma once

#include "akin/v1/track.pb.h"
#include "common/catalog/tracks.h"

namespace akin {

// Answers round a track's tempo and length to these.
constexpr double shown_tempo_step = 0.1;
constexpr double shown_seconds_step = 0.001;

v1::Track to_message(const Track& track);

/// The title, or else the file's name.
std::string title_of(const v1::Track& track);

/// To three decimals, so that printed times and ratios carry no false precision.
double rounded(double value);

}  // namespace akin
