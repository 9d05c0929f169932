#pragma once

#include <array>
#include <complex>
#include <map>
#include <vector>

#include "common/dsp/circle_fft.h"
#include "common/features/harmony/harmony.h"

// A beat sketch is the spectrum that beat correlation needs of a track, made beforehand: wrapped
// round into a short transform, and rounded to four bits. See docs/methods/harmony.md.

namespace akin {

/// Makes sketches. Each object serves one thread at a time.
class BeatSketcher {
 public:
  /// About 4.6 KB for a song, and 1.2 KB for a clip.
  Bytes sketch(const Harmony& harmony);

 private:
  std::map<std::size_t, CircleFft> ffts_;  // By size.
};

/// Says which tracks are worth correlating with one seed, at a twentieth of the cost of doing so.
/// Each object serves one thread at a time.
class BeatScreen {
 public:
  /// `seed` must outlive the screen.
  explicit BeatScreen(const Harmony& seed);
  BeatScreen(const BeatScreen&) = delete;
  BeatScreen& operator=(const BeatScreen&) = delete;

  /// About one unrelated pair in fifty reaches this.
  static constexpr float passing_prominence = 1.25F;

  /// An estimate of `BeatPeak::prominence`, which is never negative. A pair that sketches cannot
  /// judge gets `passing_prominence`. Throws `corrupt`.
  float prominence(ByteView sketch);

 private:
  struct Level {
    const BeatChroma* beats;
    double length_frames;
    std::map<std::size_t, std::vector<std::complex<float>>>
        spectra;  ///< By size, each made on first use.
  };

  float prominence(Level& level, ByteView packed_spectrum);

  BeatChroma halves_;
  std::array<Level, 3> levels_;
  std::map<std::size_t, CircleFft> ffts_;  // By size.
};

}  // namespace akin
