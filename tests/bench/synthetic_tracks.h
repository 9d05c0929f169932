#pragma once

#include <algorithm>
#include <cmath>
#include <format>
#include <string>

#include "common/fingerprint/melody_output.h"
#include "common/fingerprint/peaks_output.h"
#include "common/fingerprint/pooled_output.h"
#include "tests/bench/distractors.h"
#include "tests/bench/real_music.h"
#include "tests/bench/sound_mixture.h"

namespace akin::bench {

/// Makes up analyses. Each depends on its number alone, and takes its chroma from real song
/// `number % songs`. Every hundredth is a trimmed, noisy copy of the last one from that song.
class SyntheticTracks {
 public:
  SyntheticTracks(const RealMusic& music, double seconds)
      : songs_(music.songs),
        pieces_(music.first_clips),
        mixture_(music.clips),
        slices_(seconds / slice_seconds) {}

  Analysis make(std::size_t number) const {
    const std::size_t original = original_of(number);
    const bool is_copy = original != number;
    Random random(original);
    Random own(~number);

    const std::size_t component = mixture_.component_of(pieces_[random() % pieces_.size()]);
    const Distractor distractor(songs_[original % songs_.size()].music,
                                songs_[random() % songs_.size()].music.harmony, random);
    const std::size_t trimmed = is_copy ? own() % (slices_ / 20 + 1) * slices_per_level : 0;
    const float tempo_bpm = std::uniform_real_distribution(60.0F, 180.0F)(random);
    const Pooled pooled = mixture_.draw(component, random, is_copy ? pooled_noise : 0, own);
    auto [harmony, melody] = distractor.play(trimmed, slices_ - trimmed);
    if (is_copy) add_noise(harmony, own);
    constexpr int frames_per_slice = steps_per_slice * frames_per_step;
    Constellation constellation =
        scrambled(songs_[original % songs_.size()].constellation, trimmed * frames_per_slice,
                  slices_ * frames_per_slice, random);
    if (is_copy) add_noise(constellation, own);
    Analysis analysis{.tempo_bpm = tempo_bpm,
                      .key = "C major",
                      .fingerprint = {{&pooled_output, encode(pooled)},
                                      {&harmony_output, encode(harmony)},
                                      {&melody_output, encode(*melody)},
                                      {&peaks_output, encode(constellation)}}};

    analysis.audio.hash = own();
    analysis.audio.codec = "synthetic";
    analysis.audio.duration_seconds = (slices_ - trimmed) * slice_seconds;
    // For filters: the genre follows the sound, and the others keep 10%, 1% and 0.01% at random.
    analysis.audio.tags = {{"title", std::format("Track {}", original)},
                           {"artist", std::format("Artist {}.{}", component, random() % 3000)},
                           {"genre", std::format("genre {}", component % 10)},
                           {"region", std::to_string(own() % 10)},
                           {"label", std::to_string(own() % 100)},
                           {"series", std::to_string(own() % 10'000)}};
    // For `learn`: a label that can be heard, but that the plain model gives little weight.
    const float log_bpm = to_float(pooled.at("tempo").values).front();
    analysis.audio.tags["pace"] = log_bpm > std::log2(middle_tempo_bpm) ? "fast" : "slow";
    return analysis;
  }

 private:
  /// In standard deviations within a component.
  static constexpr float pooled_noise = 0.3F;

  static constexpr float middle_tempo_bpm = 112;

  std::size_t original_of(std::size_t number) const {
    return number % 100 == 99 && number >= songs_.size() ? number - songs_.size() : number;
  }

  static void add_noise(Harmony& harmony, Random& random) {
    const auto shake = [&](Table<std::uint8_t>& table, float deviation, int step) {
      std::normal_distribution<float> noise(0, deviation);
      for (std::uint8_t& value : table.values()) {
        value = std::clamp<long>(value + std::lrint(noise(random)) * step, 0, 255);
      }
    };
    shake(harmony.chroma, 17, 1);
    shake(harmony.bass, 1, 17);
    shake(harmony.treble, 1, 17);
    shake(harmony.levels, 1, 1);
  }

  /// Moves two peaks in five, as a poor codec does.
  static void add_noise(Constellation& constellation, Random& random) {
    for (Peak& peak : constellation.peaks) {
      if (random() % 5 < 2)
        peak.tone = (first_peak_bin + random() % (end_peak_bin - first_peak_bin)) * tones_per_bin;
    }
  }

  const std::vector<RealMusic::Song>& songs_;
  const std::vector<std::size_t>& pieces_;  // Each weighs the same, however many clips it gave.
  SoundMixture mixture_;
  std::size_t slices_;
};

}  // namespace akin::bench
