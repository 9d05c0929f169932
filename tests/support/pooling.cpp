#include "tests/support/pooling.h"

#include "common/features/harmony/key.h"
#include "common/features/harmony/notes.h"
#include "common/features/rhythm/rhythm.h"
#include "tests/support/signals.h"

namespace akin::testing {

Pooled pooled_of(std::span<const float> signal, FingerprintKind kind) {
  const Frames frames = frames_of(signal);
  const Notes notes = find_notes(frames.pitch);
  return recipe_of(kind).pool(frames, notes, find_rhythm(frames), find_key(notes));
}

}  // namespace akin::testing
