#pragma once

#include <expected>
#include <string>
#include <vector>

#include "common/audio/audio_info.h"
#include "common/core/hash.h"
#include "common/fingerprint/fingerprint.h"

namespace akin {

/// The version of what all outputs share: the signal, the audio hash, the frames, tempo and key.
/// Catalogues and part files with any other are refused.
constexpr int analysis_version = 1;

/// All that akin learns from one track's audio.
struct Analysis {
  AudioInfo audio;
  float tempo_bpm = 0;
  std::string key;  ///< Empty if the sound has no pitch.
  std::vector<double> beat_times;
  Fingerprint fingerprint;
};

/// A track's analysis, or the lasting reason why it has none.
using TrackAnalysis = std::expected<Analysis, std::string>;

/// A file as one track, or as the several that a cue sheet cuts it into.
struct FileAnalysis {
  AudioSummary audio;                 ///< Of the whole file.
  std::vector<TrackAnalysis> tracks;  ///< In order. At least one has an analysis.
};

/// The audio hash of the cue entry that starts at `start_seconds` in a file.
inline std::uint64_t cue_entry_hash(std::uint64_t file_hash, double start_seconds) {
  return hash_bytes(std::as_bytes(std::span(&start_seconds, 1)), file_hash);
}

}  // namespace akin
