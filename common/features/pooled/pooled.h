#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "common/core/blocks.h"
#include "common/dsp/half.h"

namespace akin {

struct Frames;
struct Key;
struct Notes;
struct Rhythm;

/// One aspect of a track's sound, summed up over time.
struct PooledBlock {
  std::vector<Half> values;
  std::vector<Half> half_difference;  ///< First half minus second half; empty if not used.
  bool operator==(const PooledBlock&) const = default;
};

/// The part of a fingerprint that says how a track sounds: finite values, in blocks by name.
using Pooled = std::map<std::string, PooledBlock, std::less<>>;

/// Mean STFT power spans too wide a range for 16 bits, so this block holds its square root.
constexpr const char* root_power_block = "root_power";

/// Which intervals the chords hold. It is stored under a name that elsewhere means `Harmony`.
constexpr const char* chords_block = "harmony";

// Each way of pooling always gives blocks of the same names and sizes. See docs/methods/sound.md.

/// Averages each block over an even number of segments, so that a clip and a whole song are
/// measured alike, and memory does not grow with length.
Pooled pool_standard(const Frames& frames, const Notes& notes, const Rhythm& rhythm,
                     const std::optional<Key>& key);
/// Saldaña-Ulloa's equation 10.
Pooled pool_classic(const Frames& frames, const Notes& notes, const Rhythm& rhythm,
                    const std::optional<Key>& key);

Bytes encode(const Pooled& pooled);

/// Throws `corrupt`.
Pooled decode_pooled(ByteView bytes);

}  // namespace akin
