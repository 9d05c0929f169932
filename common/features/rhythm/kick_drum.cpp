#include "common/features/rhythm/kick_drum.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <ranges>

namespace akin {
namespace {

/// Up to about 200 Hz.
constexpr std::size_t kick_bands = 2;
/// A kick is loudest within 70 ms of its onset.
constexpr int attack_frames = 3;

constexpr float least_rise_db = 6;
constexpr float least_lead_db = 1.5F;
/// The rest allows for a fill, or a short break.
constexpr double least_share = 0.85;
constexpr std::size_t fewest_beats = 16;

float bass_db(const Frames& frames, long frame) {
  std::array<float, mel_bands> bands;
  frames.bands.read_row(std::clamp<long>(frame, 0, frames.bands.rows() - 1), bands);
  return std::ranges::max(std::span(bands).first(kick_bands));
}

struct Thump {
  float level_db;
  float rise_db;
};

Thump thump_at(const Frames& frames, double onset_frame) {
  const long onset = std::lround(onset_frame);
  float before = bass_db(frames, onset - 1);
  float peak = bass_db(frames, onset);
  for (int lag = 1; lag <= attack_frames; ++lag) {
    before = std::min(before, bass_db(frames, onset - lag));
    peak = std::max(peak, bass_db(frames, onset + lag));
  }
  return {peak, peak - before};
}

}  // namespace

bool has_kick_on_every_beat(const Frames& frames, std::span<const double> beat_frames) {
  if (beat_frames.size() < fewest_beats) return false;
  const auto is_kicked = [&](double beat, double next) {
    const Thump on = thump_at(frames, beat);
    return on.rise_db >= least_rise_db &&
           on.level_db >= thump_at(frames, std::midpoint(beat, next)).level_db + least_lead_db;
  };
  const auto kicks =
      std::ranges::count(beat_frames | std::views::pairwise_transform(is_kicked), true);
  return kicks >= least_share * (beat_frames.size() - 1);
}

std::vector<double> off_beats(std::span<const double> beat_frames) {
  return beat_frames |
         std::views::pairwise_transform([](double a, double b) { return std::midpoint(a, b); }) |
         std::ranges::to<std::vector>();
}

}  // namespace akin
