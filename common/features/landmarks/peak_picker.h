#pragma once

#include <array>
#include <deque>
#include <span>
#include <vector>

#include "common/features/landmarks/constellation.h"

namespace akin {

// How many peaks to keep in each second. What is sought needs more than what is stored, because
// noise and other sounds take up many.
constexpr int stored_peaks_per_second = 23;
constexpr int sought_peaks_per_second = 60;

/// Finds the peaks of a stream of spectra. Each depends only on the second around it, so a stretch
/// of a recording has the same ones wherever it was cut.
class PeakPicker {
 public:
  explicit PeakPicker(int peaks_per_second) : peaks_per_second_(peaks_per_second) {}

  /// Takes the power in each of the next frame's `spectrum_bins`.
  void push(std::span<const float> power);

  /// By frame, counted from the first that was pushed.
  std::vector<Peak> finish() &&;

 private:
  /// A peak is the highest point within this many frames and bins.
  static constexpr int frame_reach = 3;
  static constexpr int bin_reach = 2;

  static constexpr int columns = end_peak_bin + bin_reach;
  static constexpr int strength_steps = 512;

  using Row = std::array<float, columns>;

  struct Frame {
    Row level{};     ///< In dB.
    Row strength{};  ///< The level, less some of what came before.
    Row nearby{};    ///< The greatest strength within `bin_reach`.
  };

  struct Candidate {
    Peak peak;
    int step;  ///< Its strength, from 0 for the greatest that there can be.
  };

  Frame& recent(int frame) { return recent_[(frame + recent_.size()) % recent_.size()]; }
  void advance();
  void find_candidates(int frame);
  void keep_strongest(int frame);

  int peaks_per_second_;
  int frames_ = 0;
  Row past_{};
  std::array<Frame, 2 * frame_reach + 1> recent_;
  std::vector<Candidate> in_frame_;           // Kept only for its memory.
  std::deque<Candidate> candidates_;          // Of the last second.
  std::array<int, strength_steps> counts_{};  // Of those, by step.
  std::vector<Peak> peaks_;
};

}  // namespace akin
