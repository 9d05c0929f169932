#include "common/match/recording.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "common/dsp/correlation.h"
#include "common/dsp/fft.h"
#include "common/dsp/kernels.h"
#include "common/dsp/linear_algebra.h"
#include "common/match/level_match.h"
#include "common/match/placements.h"
#include "common/match/profile.h"

namespace akin {
namespace {

/// Less than this could be two tracks of an album that share a fade, or a chance likeness.
constexpr double min_overlap_share = 0.6;
constexpr double min_overlap_seconds = 5;

/// Copies have this share of their peaks in common even under noise. Shorter sounds than the least
/// overlap must have more, and be as long as each other.
constexpr float min_hit_share = 0.15F;
constexpr float min_hit_share_of_short_sound = 0.6F;
constexpr double min_share_of_short_sound = 0.9;

/// A shorter stretch may be a sample or a jingle, which two songs can share.
constexpr double min_release_seconds = 15;
constexpr float min_hit_share_of_release = 0.3F;

/// Copies stay above this even under noise. It is the levels that tell them from other mixes.
constexpr float min_chroma_correlation = 0.4F;

/// Fewer peaks in common than this show that one of the two is noisy.
constexpr float clean_hit_share = 0.65F;

/// Noise changes the balance of the bands too, so that counts only between tracks as alike as this.
constexpr float pristine_hit_share = 0.75F;

/// Another take of a sequenced piece matches in places. A copy matches all along, at least this
/// well against its best stretch.
constexpr float min_evenness = 0.5F;

/// Where a word has been muted, the levels are this far out.
constexpr float muted_db = 2.5F;

// A quieter word shows as a moment with few peaks in common: under twice what the whole has above
// this share. Poorer copies have such moments anyway.
constexpr float muted_hit_share = 0.7F;
constexpr double word_frames = 0.5 * frames_per_second;
constexpr int least_word_peaks = 12;

/// The rows of `a` from `first` on that have a partner in `b`, which is `lag` rows later.
SliceRange overlap_of(std::ptrdiff_t a_rows, std::ptrdiff_t b_rows, std::ptrdiff_t lag) {
  const std::ptrdiff_t first = std::max<std::ptrdiff_t>(-lag, 0);
  const std::ptrdiff_t count = std::max<std::ptrdiff_t>(std::min(a_rows, b_rows - lag) - first, 0);
  return {static_cast<std::size_t>(first), static_cast<std::size_t>(count)};
}

/// Takes out the mean, but for a little that lets a sound that never changes match itself.
Matrix changes_of(Matrix chroma) {
  constexpr float mean_share = 0.9F;
  const std::vector<float> mean = column_means(chroma);
  for (std::size_t slice = 0; slice < chroma.rows(); ++slice)
    add_scaled(chroma.row(slice), mean, -mean_share);
  return chroma;
}

/// By how many slices `b` is later than `a`, where they correlate best.
std::ptrdiff_t best_lag(const Matrix& a, const Matrix& b) {
  const std::size_t lags = fast_fft_size(a.rows() + b.rows());
  RealFft fft(lags * pitch_classes);
  const auto transform = [&](const Matrix& chroma) {
    std::fill(std::ranges::copy(chroma.values(), fft.signal().begin()).out, fft.signal().end(), 0);
    fft.forward();
  };
  transform(a);
  const std::vector a_spectrum(fft.spectrum().begin(), fft.spectrum().end());
  transform(b);
  multiply_conjugate(fft.spectrum(), a_spectrum);
  fft.inverse();
  std::vector<float> by_lag(lags);
  for (std::size_t lag = 0; lag < lags; ++lag) by_lag[lag] = fft.signal()[lag * pitch_classes];
  const auto lag = static_cast<std::ptrdiff_t>(index_of_largest(by_lag));
  return std::cmp_less(lag, b.rows()) ? lag : lag - static_cast<std::ptrdiff_t>(lags);
}

float chroma_correlation(const Matrix& a, const Matrix& b, SliceRange range, std::ptrdiff_t lag) {
  const Matrix x = changes_of(rows_in(a, range));
  const Matrix y = changes_of(rows_in(b, {range.first + lag, range.count}));
  const float sizes = std::sqrt(dot(x.values(), x.values()) * dot(y.values(), y.values()));
  return sizes > 0 ? dot(x.values(), y.values()) / sizes : 0;
}

/// All that the tracks overlap, if `b` begins so long after `a`.
Overlap overlap_at(const Recording& a, const Recording& b, double b_start_seconds) {
  const double end_seconds = std::min(a.length_seconds(), b_start_seconds + b.length_seconds());
  return {b_start_seconds, end_seconds - std::max(b_start_seconds, 0.0), true};
}

bool is_most_of_shorter(const Overlap& overlap, const Recording& a, const Recording& b) {
  return overlap.length_seconds >=
         std::max(min_overlap_seconds,
                  min_overlap_share * std::min(a.length_seconds(), b.length_seconds()));
}

std::optional<Overlap> copy_by_harmony(const Recording& a, const Recording& b) {
  const Matrix a_chroma = mixed_chroma(a.harmony);
  const Matrix b_chroma = mixed_chroma(b.harmony);
  const std::ptrdiff_t lag = best_lag(changes_of(a_chroma), changes_of(b_chroma));
  const SliceRange range = overlap_of(a_chroma.rows(), b_chroma.rows(), lag);
  if (range.count == 0 || !is_most_of_shorter(overlap_at(a, b, -lag * slice_seconds), a, b) ||
      chroma_correlation(a_chroma, b_chroma, range, lag) < min_chroma_correlation) {
    return std::nullopt;
  }
  const LevelMatch levels = match_levels(a.harmony, b.harmony, range, lag, 8);
  return levels.agrees ? std::optional(overlap_at(a, b, -levels.lag * slice_seconds))
                       : std::nullopt;
}

/// The least share of peaks that `a` and `b` have in common over a word's length near `seconds`.
float least_hit_share_near(const Constellation& a, const Constellation& b, const Placement& b_in_a,
                           double seconds) {
  const Placement a_in_b{b_in_a.track_frame, b_in_a.frame};
  float least = 1;
  for (int step = -4; step <= 4; ++step) {
    const double first = seconds * frames_per_second + (step / 3.0 - 0.5) * word_frames;
    const Trace of_b = trace_between(b.peaks, a.peaks, first, first + word_frames, b_in_a);
    const Trace of_a = trace_between(a.peaks, b.peaks, a_in_b.frame_of(first),
                                     a_in_b.frame_of(first + word_frames), a_in_b);
    if (of_a.peaks + of_b.peaks >= least_word_peaks)
      least =
          std::min(least, static_cast<float>(of_a.hits + of_b.hits) / (of_a.peaks + of_b.peaks));
  }
  return least;
}

/// For `b` placed in `a`, where the tracks overlap so.
bool is_copy(const Recording& a, const Recording& b, const Trace& found, const Overlap& overlap) {
  const Placement placement{found.placement.frame, found.placement.track_frame};
  const float hit_share = trace_between(b.constellation->peaks, a.constellation->peaks, 0,
                                        a.constellation->frames, placement)
                              .hit_share();
  if (hit_share < min_evenness * found.hit_share()) return false;
  const bool is_all_of_both =
      overlap.length_seconds >=
      min_share_of_short_sound * std::max(a.length_seconds(), b.length_seconds());
  if (!(is_most_of_shorter(overlap, a, b) && hit_share >= min_hit_share) &&
      !(is_all_of_both && hit_share >= min_hit_share_of_short_sound)) {
    return false;
  }
  const double lag = -overlap.b_start_seconds / slice_seconds;
  const SliceRange range =
      overlap_of(a.harmony.chroma.rows(), b.harmony.chroma.rows(), std::lround(lag));
  const LevelMatch levels = match_levels(a.harmony, b.harmony, range, lag, 1);
  if (!levels.agrees) return hit_share < clean_hit_share && levels.agrees_under_noise;
  const auto is_muted = [&](const LevelMatch::Outlier& outlier) {
    return outlier.decibels > muted_db ||
           least_hit_share_near(*a.constellation, *b.constellation, placement, outlier.seconds) <
               2 * (hit_share - muted_hit_share);
  };
  return !(levels.is_equalised && hit_share >= pristine_hit_share) &&
         std::ranges::none_of(levels.outliers, is_muted);
}

/// For `b` traced in `a`. Two songs over one drum loop share peaks too, so the notes must agree.
bool is_release(const Recording& a, const Recording& b, const Trace& found) {
  if (found.length_seconds() < min_release_seconds || found.hit_share() < min_hit_share_of_release)
    return false;
  // A tape may have been run a little faster, so only a stretch at the middle is compared.
  constexpr double frames_per_slice = slice_seconds * frames_per_second;
  const double middle = (found.first_frame + found.last_frame) / 2;
  const std::ptrdiff_t lag =
      std::lround((found.placement.track_frame_of(middle) - middle) / frames_per_slice);
  const SliceRange overlap = overlap_of(a.harmony.chroma.rows(), b.harmony.chroma.rows(), lag);
  const std::size_t count =
      std::min<std::size_t>(min_release_seconds / slice_seconds, overlap.count);
  const std::size_t first =
      std::clamp<double>(middle / frames_per_slice - count / 2.0, overlap.first,
                         overlap.first + overlap.count - count);
  return count > 0 && chroma_correlation(mixed_chroma(a.harmony), mixed_chroma(b.harmony),
                                         {first, count}, lag) >= min_chroma_correlation;
}

}  // namespace

double Recording::length_seconds() const {
  return constellation ? constellation->frames / frames_per_second
                       : harmony.chroma.rows() * slice_seconds;
}

std::optional<Overlap> shared_recording(const Recording& a, const Recording& b) {
  if (!a.constellation || !b.constellation) return copy_by_harmony(a, b);
  // A recording that repeats itself fits in several places, of which the longest is the true one.
  std::optional<Overlap> best;
  for (const Placement& rough :
       place_by_landmarks(b.constellation->peaks, a.constellation->peaks)) {
    const Trace found = trace(b.constellation->peaks, a.constellation->peaks, rough);
    if (!found.is_sure()) break;
    const Overlap overlap =
        overlap_at(a, b, (found.placement.frame - found.placement.track_frame) / frames_per_second);
    if (best && best->is_copy && overlap.length_seconds <= best->length_seconds) continue;
    if (is_copy(a, b, found, overlap)) {
      best = overlap;
    } else if (!best && is_release(a, b, found)) {
      best = {overlap.b_start_seconds, found.length_seconds()};
    }
  }
  return best;
}

}  // namespace akin
