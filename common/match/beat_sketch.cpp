#include "common/match/beat_sketch.h"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <optional>

#include "common/dsp/correlation.h"
#include "common/match/beat_changes.h"

namespace akin {
namespace {

/// A shorter transform loses covers, and a longer one finds no more.
constexpr std::size_t largest_size = 384;
constexpr std::size_t smallest_size = 32;

constexpr std::size_t harmonics = CircleFft::rows / 2;

/// How many steps of four bits the root mean square of a spectrum's magnitudes comes to.
constexpr float steps_per_magnitude = 4.5F;

/// Each level of a sketch is this, and then `harmonics * size` bytes.
struct LevelHeader {
  float length_frames;
  std::uint32_t size;
};

struct SketchedLevel {
  double length_frames = 0;
  ByteView spectrum;
};

std::array<SketchedLevel, 2> levels_in(ByteView sketch) {
  std::array<SketchedLevel, 2> levels;
  for (SketchedLevel& level : levels) {
    if (sketch.size() < sizeof(LevelHeader)) break;
    LevelHeader header;
    std::memcpy(&header, sketch.data(), sizeof header);
    sketch = sketch.subspan(sizeof header);
    BlockReader::require(header.size >= smallest_size && header.size <= largest_size &&
                             harmonics * header.size <= sketch.size(),
                         "beat sketch");
    level = {header.length_frames, sketch.first(harmonics * header.size)};
    sketch = sketch.subspan(level.spectrum.size());
  }
  return levels;
}

}  // namespace

Bytes BeatSketcher::sketch(const Harmony& harmony) {
  Bytes bytes;
  for (const BeatChroma* beats : {&harmony.beats, &harmony.fast_beats}) {
    const std::size_t size =
        std::clamp(fast_fft_size(beats_used(*beats)), smallest_size, largest_size);
    const LevelHeader header{static_cast<float>(beat_length_frames(*beats)),
                             static_cast<std::uint32_t>(size)};
    if (header.length_frames == 0) continue;
    CircleFft& fft = ffts_.try_emplace(size, size).first->second;
    transform_changes(*beats, fft);
    bytes.append_range(std::as_bytes(std::span(&header, 1)));
    bytes.append_range(pack_in_nibbles(fft.spectrum(), steps_per_magnitude));
  }
  return bytes;
}

BeatScreen::BeatScreen(const Harmony& seed) : halves_(halves_of(seed.beats)) {
  const auto level_of = [](const BeatChroma& beats) {
    return Level{&beats, beat_length_frames(beats)};
  };
  levels_ = {level_of(seed.beats), level_of(seed.fast_beats), level_of(halves_)};
}

float BeatScreen::prominence(ByteView sketch) {
  std::optional<float> best;
  const auto try_level = [&](Level& own) {
    for (const SketchedLevel& other : levels_in(sketch)) {
      if (are_comparable(own.length_frames, other.length_frames))
        best = std::max(best.value_or(0), prominence(own, other.spectrum));
    }
  };
  auto& [tapped, fast, halves] = levels_;
  try_level(tapped);
  try_level(fast);
  if (!best) try_level(halves);
  return best.value_or(0);
}

float BeatScreen::prominence(Level& level, ByteView packed_spectrum) {
  const std::size_t size = packed_spectrum.size() / harmonics;
  // A song that was wrapped round a clip's short transform would drown what they share.
  if (size < largest_size && beats_used(*level.beats) > 3 * size) return passing_prominence;
  CircleFft& fft = ffts_.try_emplace(size, size).first->second;
  std::vector<std::complex<float>>& own = level.spectra[size];
  if (own.empty()) {
    transform_changes(*level.beats, fft);
    own.assign_range(fft.spectrum());
  }
  multiply_conjugate_nibbles(packed_spectrum, own, fft.spectrum());
  const auto [highest, energy] = fft.inverse_peak();
  const float trials = CircleFft::rows * size;
  return energy > 0 ? highest / std::sqrt(energy / trials) - std::sqrt(2 * std::log(trials)) : 0;
}

}  // namespace akin
