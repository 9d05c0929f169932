#include "common/features/rhythm/tempo.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <span>

#include "common/dsp/kernels.h"

namespace akin {
namespace {

/// A liking for tempos that falls off as a Gaussian in octaves.
struct TempoPrior {
  float centre_bpm;
  float width_octaves;

  float operator()(int bin) const {
    const float widths = std::log2(bpm_of_bin(bin) / centre_bpm) / width_octaves;
    return std::exp(-0.5F * widths * widths);
  }
};

/// People tap most readily at about two beats a second, but broadly so.
constexpr TempoPrior tapping_prior{.centre_bpm = 120, .width_octaves = 1.2F};

/// Narrow, so that two performances of one piece choose alike whatever their accents.
constexpr TempoPrior fast_prior{.centre_bpm = 240, .width_octaves = 0.5F};

/// A fifth of an octave: half way to the nearest rival level, at 4/3.
constexpr int max_drift_bins = tempo_bins_per_octave / 5;

/// In salience: a change of 10% costs about what a faint pulse earns in one stretch.
constexpr float drift_cost_per_bin = 0.001F;

using Salience = std::array<float, tempo_bins>;

/// The first index under `count` with the highest `score`.
template <typename Score>
int best_index(int count, const Score& score) {
  int best = 0;
  float best_score = score(0);
  for (int index = 1; index < count; ++index) {
    if (const float value = score(index); value > best_score) {
      best = index;
      best_score = value;
    }
  }
  return best;
}

Salience mean_salience(const Matrix& salience) {
  Salience mean{};
  for (std::size_t stretch = 0; stretch < salience.rows(); ++stretch) {
    add_scaled(mean, salience.row(stretch), 1.0F / salience.rows());
  }
  return mean;
}

/// The likeliest tempo bin for each stretch, by Viterbi's algorithm.
std::vector<int> tempo_path(const Matrix& salience, int beat_bin) {
  const int lowest = std::max(beat_bin - max_drift_bins, 0);
  const int count = std::min(beat_bin + max_drift_bins + 1, tempo_bins) - lowest;

  // The path leaves from the track's own tempo and returns to it.
  Matrix scores(salience.rows(), count);
  std::vector<float> arriving(count);
  for (int bin = 0; bin < count; ++bin) {
    arriving[bin] = -drift_cost_per_bin * std::abs(lowest + bin - beat_bin);
  }
  for (std::size_t stretch = 0; stretch < salience.rows(); ++stretch) {
    add_scaled(arriving, salience.row(stretch).subspan(lowest, count));
    std::ranges::copy(arriving, scores.row(stretch).begin());
    // The cost is linear, so one sweep each way finds the best way into every bin.
    for (int bin = 1; bin < count; ++bin) {
      arriving[bin] = std::max(arriving[bin], arriving[bin - 1] - drift_cost_per_bin);
    }
    for (int bin = count - 2; bin >= 0; --bin) {
      arriving[bin] = std::max(arriving[bin], arriving[bin + 1] - drift_cost_per_bin);
    }
  }

  std::vector<int> path(salience.rows());
  int bin = beat_bin;
  for (std::size_t stretch = path.size(); stretch-- > 0;) {
    bin = lowest + best_index(count, [&](int from) {
            return scores(stretch, from) - drift_cost_per_bin * std::abs(lowest + from - bin);
          });
    path[stretch] = bin;
  }
  return path;
}

}  // namespace

Metre find_metre(const Tempogram& tempogram) {
  const Salience salience = mean_salience(tempogram.salience);
  return metre_around(tempogram, best_index(tempo_bins, [&](int bin) {
                        return salience[bin] * tapping_prior(bin);
                      }));
}

Metre metre_around(const Tempogram& tempogram, int beat_bin) {
  const Salience salience = mean_salience(tempogram.salience);
  const auto appeal = [&](int bin, const TempoPrior& prior) {
    return bin >= 0 && bin < tempo_bins ? salience[bin] * prior(bin) : -1;
  };
  const auto best_ratio = [&](const std::array<float, 4>& ratios, const TempoPrior& prior) {
    return std::ranges::max(ratios, {}, [&](float ratio) {
      return appeal(beat_bin + std::lround(std::log2(ratio) * tempo_bins_per_octave), prior);
    });
  };
  return {.beat_bin = beat_bin,
          .second_ratio = best_ratio({1.0F / 2, 2, 1.0F / 3, 3}, tapping_prior),
          .fast_division = static_cast<int>(best_ratio({1, 2, 3, 4}, fast_prior))};
}

std::vector<float> follow_tempo(const Tempogram& tempogram, int beat_bin, std::size_t frame_count) {
  const std::vector<int> path = tempo_path(tempogram.salience, beat_bin);
  std::vector<float> periods(tempogram.centre_frames.front(), period_of_bin(path.front()));
  periods.reserve(frame_count);
  for (std::size_t stretch = 1; stretch < path.size(); ++stretch) {
    const float from = period_of_bin(path[stretch - 1]);
    const float to = period_of_bin(path[stretch]);
    const std::size_t length = tempogram.centre_frames[stretch] - periods.size();
    for (std::size_t frame = 0; frame < length; ++frame) {
      periods.push_back(from + (to - from) * frame / length);
    }
  }
  periods.resize(frame_count, period_of_bin(path.back()));
  return periods;
}

}  // namespace akin
