#pragma once

#include <span>
#include <vector>

#include "common/features/harmony/music.h"
#include "common/features/landmarks/peak_picker.h"

namespace akin {

/// What `identify` needs of a file, which may be hours of many recordings.
struct Survey {
  /// Each window is this long, and starts half way through the one before.
  static constexpr double window_seconds = 15;

  double length_seconds = 0;
  std::vector<Peak> peaks;  ///< More than are stored, by frame from the start of the file.

  /// Each is analysed by itself, as a recording that is played faster has a tuning of its own. They
  /// have no beats, and silent ones are left out.
  std::vector<Music> windows;
};

class Surveyor {
 public:
  /// Takes the next mono samples, at `sample_rate_hz`.
  void push(std::span<const float> samples);

  Survey finish() &&;

 private:
  void analyse_window();

  Stft stft_;
  PeakPicker picker_{sought_peaks_per_second};
  std::vector<float> window_;
  std::size_t window_start_ = 0;  // In samples.
  Survey survey_;
};

Bytes encode(const Survey& survey);

/// Throws `corrupt`.
Survey decode_survey(ByteView bytes);

}  // namespace akin
