#include "common/features/analysis.h"

#include "common/core/error.h"
#include "common/features/frames.h"
#include "common/features/key.h"
#include "common/features/notes.h"
#include "common/features/rhythm.h"

namespace akin {

std::string to_string(FingerprintKind kind) {
  return kind == FingerprintKind::classic ? "classic" : "default";
}

FingerprintKind parse_fingerprint_kind(std::string_view name) {
  for (const FingerprintKind kind : {FingerprintKind::standard, FingerprintKind::classic}) {
    if (name == to_string(kind)) return kind;
  }
  throw Error(Error::Kind::invalid_argument,
              "the fingerprint is 'default' or 'classic', not '" + std::string(name) + "'");
}

Analysis analyse(const Input& input, const AnalysisSettings& settings) {
  FrameAnalyser analyser;
  AudioInfo audio =
      decode(input, settings.excerpt, [&](std::span<const float> part) { analyser.push(part); });
  Analysis analysis =
      analyse_frames(std::move(analyser).finish(audio.start_seconds), settings.kind);
  analysis.audio = std::move(audio);
  return analysis;
}

Analysis analyse_frames(const Frames& frames, FingerprintKind kind) {
  const Notes notes = find_notes(frames.pitch);
  const Rhythm rhythm = find_rhythm(frames);
  const std::optional<Key> key = find_key(notes);
  return {
      .tempo_bpm = rhythm.tempo_bpm,
      .key = key ? to_string(*key) : "",
      .beat_times = rhythm.beat_times,
      .fingerprint = {pool(kind, frames, notes, rhythm, key), find_harmony(frames, notes, rhythm)}};
}

}  // namespace akin
