#pragma once

#include <optional>
#include <span>

#include "common/features/landmarks/constellation.h"

namespace akin {

/// How a stored recording might lie in some other audio.
struct Placement {
  double frame = 0;        ///< A moment in that audio, and
  double track_frame = 0;  ///< the same moment in the recording.
  double tempo_ratio = 1;  ///< How much faster the audio is.
  double pitch_ratio = 1;  ///< How much higher its frequencies are.

  double frame_of(double in_track) const { return frame + (in_track - track_frame) / tempo_ratio; }
  double track_frame_of(double in_audio) const {
    return track_frame + (in_audio - frame) * tempo_ratio;
  }
};

/// A stretch of a recording whose peaks are heard where a placement says.
struct Trace {
  Placement placement;
  double first_frame = 0;  ///< Of the first and the last peak that are heard, in the audio.
  double last_frame = 0;
  int peaks = 0;          ///< The recording's, within the stretch.
  int hits = 0;           ///< Those that are heard.
  float chance_hits = 0;  ///< As many are heard a moment earlier or later.

  float rival_share = 0;  ///< See `rival_share_of`.

  float hit_share() const { return peaks > 0 ? static_cast<float>(hits) / peaks : 0; }
  double length_seconds() const { return (last_frame - first_frame) / frames_per_second; }

  /// About the logarithm of how much likelier the hits are if it is the recording than if it is
  /// not.
  float evidence() const;

  /// Whether that is beyond what other music ever gives.
  bool is_sure() const;

  /// From 0 to 1, rising with the evidence. A sure trace has at least 0.5.
  float score() const;
};

/// Follows `track` through `heard`, both ways from a rough placement, for as long as enough of its
/// peaks are there. It corrects the placement as it goes. Both are by frame. With a `rival_share`,
/// it takes more to go on.
Trace trace(std::span<const Peak> track, std::span<const Peak> heard, Placement placement,
            float rival_share = 0);

/// The greatest share of hits that the recording gets along `found` when it is moved by up to a few
/// bars. Another song with the same drum machine matches as well a beat later, and the recording
/// does not.
float rival_share_of(const Trace& found, std::span<const Peak> track, std::span<const Peak> heard);

/// All of `track` that one placement puts from frame `first` up to frame `end`.
Trace trace_between(std::span<const Peak> track, std::span<const Peak> heard, double first,
                    double end, const Placement& placement);

}  // namespace akin
