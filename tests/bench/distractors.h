#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <random>

#include "common/features/frames/frames.h"
#include "common/features/harmony/band_levels.h"
#include "common/features/landmarks/constellation.h"
#include "common/match/profile.h"

namespace akin::bench {

/// A real song played round and round in a random way: from any point, at 0.6 to 1.67 times its
/// speed, in any key, and as likely as not backwards, and likewise upside down in pitch.
class Distractor {
 public:
  /// The band levels, which tell recordings apart, are those of another song: `recording`.
  Distractor(const Music& song, const Harmony& recording, std::mt19937_64& random)
      : song_(song.harmony),
        melody_(*song.melody),
        recording_(recording),
        speed_(std::pow(0.6, std::uniform_real_distribution(-1.0, 1.0)(random))),
        offset_(std::uniform_real_distribution(0.0, 1.0 * song.slices())(random)),
        key_(random() % pitch_classes),
        reversed_(random() % 2 == 0),
        inverted_(random() % 2 == 0),
        first_level_(random() % recording.levels.rows()) {}

  /// `count` slices from `first` on, which is a multiple of `slices_per_level`.
  Music play(std::size_t first, std::size_t count) const {
    const double start = offset_ + first * speed_;
    Harmony played{.chroma = slices(song_.chroma, start, count, 1),
                   .bass = slices(song_.bass, start, count, coarse_step),
                   .treble = slices(song_.treble, start, count, coarse_step),
                   .levels = {0, level_bands},
                   .beats = beats(song_.beats, start, count),
                   .fast_beats = beats(song_.fast_beats, start, count)};
    for (std::size_t slice = first; slice < first + count; slice += slices_per_level) {
      const Table<std::uint8_t>& levels = recording_.levels;
      played.levels.append(levels.row((first_level_ + slice / slices_per_level) % levels.rows()));
    }
    return {std::move(played),
            Melody{slices(reversed_ ? melody_.late : melody_.early, start, count, coarse_step),
                   slices(reversed_ ? melody_.early : melody_.late, start, count, coarse_step),
                   melody_.tuning_clarity}};
  }

 private:
  static constexpr int coarse_step = 17;
  static constexpr double frames_per_slice = slice_seconds * frames_per_second;

  /// Appends what lies `share` of the way between two rows, counted in the order of playing.
  void append(Chroma& played, const Chroma& from, std::size_t row, float share, int step) const {
    const auto row_at = [&](std::size_t index) {
      return from.row(reversed_ ? from.rows() - 1 - index % from.rows() : index % from.rows());
    };
    const auto before = row_at(row);
    const auto after = row_at(row + 1);
    PitchClasses mixed;
    for (std::size_t i = 0; i < pitch_classes; ++i) {
      mixed[(key_ + (inverted_ ? pitch_classes - i : i)) % pitch_classes] =
          before[i] + share * (after[i] - before[i]);
    }
    const float gain = 255.0F / step / std::max(std::ranges::max(mixed), 1.0F);
    std::array<std::uint8_t, pitch_classes> stored;
    for (std::size_t i = 0; i < pitch_classes; ++i) stored[i] = std::lrint(mixed[i] * gain) * step;
    played.append(stored);
  }

  Chroma slices(const Chroma& from, double start, std::size_t count, int step) const {
    Chroma played(0, pitch_classes);
    for (std::size_t slice = 0; slice < count; ++slice) {
      const double position = start + slice * speed_;
      append(played, from, position, position - std::floor(position), step);
    }
    return played;
  }

  BeatChroma beats(const BeatChroma& from, double start, std::size_t count) const {
    BeatChroma played{.chroma = Chroma(0, pitch_classes)};
    const std::size_t size = from.length_frames.size();
    if (size == 0) return played;
    const std::vector<double> seconds = beat_seconds(from, 0, size);
    const auto frame_of = [&](std::size_t beat) {
      const double lap = song_.chroma.rows();
      const double slice = reversed_ ? lap - seconds[size - beat % size] / slice_seconds
                                     : seconds[beat % size] / slice_seconds;
      const std::size_t laps = beat / size;
      return std::lrint((laps * lap + slice - start) / speed_ * frames_per_slice);
    };
    for (std::size_t beat = 0; frame_of(beat + 1) < count * frames_per_slice; ++beat) {
      if (frame_of(beat) < 0) continue;
      if (played.length_frames.empty()) played.first_frame = frame_of(beat);
      played.length_frames.push_back(std::clamp(frame_of(beat + 1) - frame_of(beat), 1L, 255L));
      append(played.chroma, from.chroma, beat, 0, 1);
    }
    return played;
  }

  const Harmony& song_;
  const Melody& melody_;
  const Harmony& recording_;
  double speed_;
  double offset_;  // In the song's slices.
  std::size_t key_;
  bool reversed_;
  bool inverted_;
  std::size_t first_level_;
};

/// A real song's peaks, for `frames` frames from `first` on. Every second of it is from a random
/// place and at a random pitch and speed, so its landmarks are as common as real ones, and it is no
/// copy.
inline Constellation scrambled(const Constellation& song, int first, int frames,
                               std::mt19937_64 random) {
  constexpr int piece_frames = frames_per_second;
  Constellation made{.frames = frames - first};
  for (int start = 0; start < frames; start += piece_frames) {
    const int from = random() % song.frames;
    const double pitch = std::exp2(static_cast<int>(random() % 13 - 6) / 12.0);
    const double speed = std::uniform_real_distribution(0.8, 1.25)(random);
    for (const Peak& peak : peaks_between(song.peaks, from, from + piece_frames * speed)) {
      const int frame = start - first + static_cast<int>((peak.frame - from) / speed);
      const long tone = std::lrint(peak.tone * pitch);
      if (frame >= 0 && frame < made.frames && tone < long{end_peak_bin} * tones_per_bin)
        made.peaks.push_back({frame, static_cast<std::uint16_t>(tone)});
    }
  }
  return made;
}

}  // namespace akin::bench
