#include "common/match/outline.h"

#include <algorithm>
#include <cmath>
#include <functional>

#include "common/dsp/kernels.h"
#include "common/dsp/statistics.h"
#include "common/features/harmony/band_levels.h"
#include "common/match/profile.h"

namespace akin {
namespace {

/// 15 s: about as long as a chorus.
constexpr std::size_t highlight_slices = 32;

/// A chorus is back within two minutes.
constexpr std::size_t max_lag_slices = 256;

/// Ten minutes. Searching no further keeps a long mix as quick as a song.
constexpr std::size_t max_searched_slices = 1292;

/// A last climax is often the loudest part, but leaves nothing to hear after it.
constexpr double latest_start_share = 0.75;

/// Repetition runs from 0 to 1. With this added, loudness still decides where nothing repeats.
constexpr float base_repetition = 0.5F;

std::vector<float> amplitudes_of(const Harmony& harmony) {
  const Matrix powers = band_powers(harmony.levels);
  std::vector<float> amplitudes(harmony.chroma.rows());
  for (std::size_t slice = 0; slice < amplitudes.size() && !powers.empty(); ++slice) {
    const std::size_t row = std::min(slice / slices_per_level, powers.rows() - 1);
    amplitudes[slice] = std::sqrt(sum(powers.row(row)));
  }
  return amplitudes;
}

/// For each place where a highlight fits, how closely it is played elsewhere too: 0 to 1.
std::vector<float> repetition_in(const Matrix& profile) {
  std::vector<float> best(profile.rows() - highlight_slices + 1);
  std::vector<float> likeness(profile.rows());
  for (std::size_t lag = highlight_slices; lag < std::min(max_lag_slices, best.size()); ++lag) {
    float total = 0;
    for (std::size_t slice = 0; slice + lag < profile.rows(); ++slice) {
      total += likeness[slice] = dot(profile.row(slice), profile.row(slice + lag));
      if (slice + 1 < highlight_slices) continue;
      const std::size_t first = slice + 1 - highlight_slices;
      for (const std::size_t place : {first, first + lag}) {
        best[place] = std::max(best[place], total / highlight_slices);
      }
      total -= likeness[first];
    }
  }
  return best;
}

SliceRange find_highlight(const Harmony& harmony, std::span<const float> amplitudes) {
  if (amplitudes.size() <= highlight_slices) return {0, amplitudes.size()};
  Matrix profile =
      rows_in(profile_of({harmony}), {0, std::min(amplitudes.size(), max_searched_slices)});
  normalise_rows(profile);
  std::vector<float> merits = repetition_in(profile);
  merits.resize(std::min<std::size_t>(merits.size(), latest_start_share * amplitudes.size()));
  for (std::size_t first = 0; first < merits.size(); ++first) {
    const float loudness = sum(amplitudes.subspan(first, highlight_slices));
    merits[first] = (base_repetition + merits[first]) * loudness;
  }
  return {static_cast<std::size_t>(std::ranges::max_element(merits) - merits.begin()),
          highlight_slices};
}

std::vector<float> up_to_one(std::vector<float> values) {
  if (const float largest = std::ranges::max(values); largest > 0) scale(values, 1 / largest);
  return values;
}

std::vector<float> in_steps(std::span<const float> amplitudes) {
  std::vector<float> steps(std::min(amplitudes.size(), Outline::max_steps));
  for (std::size_t step = 0; step < steps.size(); ++step) {
    const std::size_t first = step * amplitudes.size() / steps.size();
    const std::size_t count = (step + 1) * amplitudes.size() / steps.size() - first;
    steps[step] = sum(amplitudes.subspan(first, count)) / count;
  }
  return steps;
}

std::vector<float> totals_of(const Chroma& chroma) {
  std::vector<float> totals(chroma.columns());
  for (std::size_t slice = 0; slice < chroma.rows(); ++slice) {
    std::ranges::transform(totals, chroma.row(slice), totals.begin(), std::plus());
  }
  return totals;
}

}  // namespace

Outline outline_of(const Harmony& harmony) {
  const auto to_excerpt = [&](SliceRange range) {
    return Excerpt{harmony.start_seconds + range.first * slice_seconds,
                   range.count * slice_seconds};
  };
  const std::vector<float> amplitudes = amplitudes_of(harmony);
  return {.analysed = to_excerpt({0, amplitudes.size()}),
          .highlight = to_excerpt(find_highlight(harmony, amplitudes)),
          .loudness = up_to_one(in_steps(amplitudes)),
          .pitch_classes = up_to_one(totals_of(harmony.chroma))};
}

}  // namespace akin
