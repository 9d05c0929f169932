#pragma once

#include <optional>
#include <string>
#include <vector>

#include "common/audio/decoder.h"
#include "common/features/harmony.h"
#include "common/features/pooled.h"

namespace akin {

/// Rises whenever the same audio would get a fingerprint that is not comparable with its old one.
constexpr int analysis_version = 1;

/// Fingerprints are comparable only if made with the same settings.
struct AnalysisSettings {
  FingerprintKind kind = FingerprintKind::standard;
  std::optional<Excerpt> excerpt;
};

/// Saldaña-Ulloa's excerpt, which the classic fingerprint uses unless given another.
constexpr Excerpt classic_excerpt{.start_seconds = 60, .length_seconds = 60};

/// "default" or "classic".
std::string to_string(FingerprintKind kind);

/// Throws `invalid_argument`.
FingerprintKind parse_fingerprint_kind(std::string_view name);

struct Fingerprint {
  Pooled pooled;
  Harmony harmony;
};

/// All that akin learns from one file.
struct Analysis {
  AudioInfo audio;
  float tempo_bpm = 0;
  std::string key;  ///< Empty if the sound has no pitch.
  std::vector<double> beat_times;
  Fingerprint fingerprint;
};

/// The one path from audio to a fingerprint, for indexing and for queries. Throws as `decode`
/// does, and `bad_audio` for silence.
Analysis analyse(const Input& input, const AnalysisSettings& settings);

/// The second phase of `analyse`. It leaves `audio` empty.
Analysis analyse_frames(const Frames& frames, FingerprintKind kind);

}  // namespace akin
