#include "common/match/passage_vectors.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include "common/audio/audio_info.h"
#include "common/dsp/kernels.h"
#include "common/dsp/narrow_product.h"
#include "common/match/pitch_vector.h"
#include "common/match/profile.h"

namespace akin {
namespace {

/// Longer windows find covers better, and shorter ones 10 s excerpts.
constexpr std::size_t window_slices = 26;
constexpr std::size_t hop_slices = 10;
static_assert((max_duration_hours * 3600 / slice_seconds / hop_slices + 1) * pitch_classes <
              1 << passage_place_bits);

// A vector is the product of two bases: the slowest cosines in time, less the constant, and the
// Fourier components of the pitch-class circle that tell chords apart. These are close to the
// principal components of any music, because music has no favourite moment or key.
constexpr std::size_t time_terms = 8;
constexpr std::array pitch_harmonics = {2, 3, 4, 5};
constexpr std::size_t pitch_terms = 2 * pitch_harmonics.size();
static_assert(time_terms * pitch_terms == passage_dimensions);

/// Slow changes are the largest and the least telling, so term k is weighted by k to this power.
constexpr float time_emphasis = 0.3F;

/// Krumhansl and Kessler's major profile (1982), less its mean.
constexpr PitchClasses key_profile = {2.87F,  -1.25F, 0.0F,   -1.15F, 0.9F,   0.61F,
                                      -0.96F, 1.71F,  -1.09F, 0.18F,  -1.19F, -0.6F};

/// A query is also made in the second best key, if that fits nearly as well as the best.
constexpr float rival_key_share = 0.8F;

/// Steps of 9%, since a window still matches when it is 5% too long or short.
constexpr std::array query_stretches = {1.0F, 0.84F, 1.19F, 0.92F, 1.09F, 0.77F, 1.3F};

// Windows of one stretch start a slice apart in a clip, and further apart in a longer seed.
constexpr std::size_t usual_query_count = 800;
constexpr double query_slices_in_long_seed = 1;
constexpr std::size_t max_query_count = 8000;

/// A query may hang over either end by this much, so that a clip meets every indexed window in it.
constexpr double overhang_slices = 4;

constexpr std::size_t copy_query_places = 6;

/// A row for each term, and a column for each slice.
const Matrix& time_basis() {
  static const Matrix basis = [] {
    Matrix terms(time_terms, window_slices);
    for (std::size_t k = 1; k <= time_terms; ++k) {
      for (std::size_t t = 0; t < window_slices; ++t) {
        terms(k - 1, t) =
            std::pow(k, time_emphasis) * std::cos(std::numbers::pi * k * (t + 0.5) / window_slices);
      }
    }
    return terms;
  }();
  return basis;
}

/// A row for each pitch class. It goes round the circle twice, so that it can be entered anywhere.
using PitchTable = std::array<NarrowRow, 2 * pitch_classes>;

const PitchTable& pitch_basis() {
  static const PitchTable basis = [] {
    PitchTable terms{};
    for (std::size_t i = 0; i < terms.size(); ++i) {
      for (std::size_t k = 0; k < pitch_harmonics.size(); ++k) {
        const double angle = 2 * std::numbers::pi * pitch_harmonics[k] * i / pitch_classes;
        terms[i][2 * k] = std::cos(angle);
        terms[i][2 * k + 1] = std::sin(angle);
      }
    }
    return terms;
  }();
  return basis;
}

/// For each pitch class, how well it suits each tonic.
constexpr auto tonic_fits = [] {
  std::array<NarrowRow, pitch_classes> fits{};
  for (std::size_t tonic = 0; tonic < pitch_classes; ++tonic) {
    for (std::size_t i = 0; i < pitch_classes; ++i) {
      fits[(tonic + i) % pitch_classes][tonic] = key_profile[i];
    }
  }
  return fits;
}();

/// A stretch of chroma, reduced along time. What lies outside the track counts as unchanging.
class Window {
 public:
  Window(const Matrix& chroma, double centre_slice, double stretch) {
    std::array<NarrowRow, window_slices> rows{};
    std::size_t first = 0;
    std::size_t end = 0;
    PitchVector total;
    const std::size_t last_slice = chroma.rows() - 1;
    for (std::size_t t = 0; t < window_slices; ++t) {
      const double position = centre_slice + (t - (window_slices - 1) / 2.0) * stretch;
      if (position > last_slice) break;
      end = t + 1;
      if (position < 0) {
        first = end;
        continue;
      }
      const auto slice = static_cast<std::ptrdiff_t>(position);
      const float share = position - slice;
      const PitchVector before(&chroma(slice, 0));
      const PitchVector after(&chroma(std::min<std::size_t>(slice + 1, last_slice), 0));
      const PitchVector row = before + (after - before) * share;
      row.store(rows[t].data());
      total = total + row;
    }
    (total * (1.0F / std::max<std::size_t>(end - first, 1))).store(mean_.data());
    std::fill(rows.begin(), rows.begin() + first, mean_);
    std::fill(rows.begin() + end, rows.end(), mean_);
    narrow_product(time_basis().values().data(), window_slices, rows, terms_);
  }

  /// How well each pitch class suits the window as a tonic.
  PitchClasses key_fits() const {
    NarrowRow sums;
    narrow_product(mean_.data(), 0, tonic_fits, {&sums, 1});
    PitchClasses fits;
    std::copy_n(sums.begin(), pitch_classes, fits.begin());
    return fits;
  }

  /// Appends the vector with `tonic` moved down to C, unless nothing changes in the window.
  bool append_to(Table<std::int8_t>& vectors, std::size_t tonic) const {
    std::array<NarrowRow, time_terms> products;
    narrow_product(terms_[0].data(), terms_[0].size(),
                   std::span(pitch_basis()).subspan(pitch_classes - tonic, pitch_classes),
                   products);
    std::array<float, passage_dimensions> values;
    for (std::size_t k = 0; k < time_terms; ++k) {
      std::copy_n(products[k].begin(), pitch_terms, &values[k * pitch_terms]);
    }
    constexpr float rounding_noise = 0.01F;
    const float length = std::sqrt(dot(values, values));
    if (length < rounding_noise) return false;
    std::array<std::int8_t, passage_dimensions> rounded;
    std::ranges::transform(values, rounded.begin(),
                           [gain = passage_vector_length / length](float value) {
                             return static_cast<int>(gain * value + std::copysign(0.5F, value));
                           });
    vectors.append(rounded);
    return true;
  }

 private:
  NarrowRow mean_{};
  std::array<NarrowRow, time_terms> terms_;
};

int best_of(const PitchClasses& fits) { return std::ranges::max_element(fits) - fits.begin(); }

void add_queries(PassageQueries& queries, const Matrix& chroma, float centre_slice, float stretch) {
  const Window window(chroma, centre_slice, stretch);
  PitchClasses fits = window.key_fits();
  const float good_fit = rival_key_share * std::ranges::max(fits);
  for (int tries = 0; tries < 2 && fits[best_of(fits)] > good_fit; ++tries) {
    const int tonic = best_of(fits);
    if (window.append_to(queries.vectors, tonic)) {
      queries.places.push_back({centre_slice, stretch, tonic});
    }
    fits[tonic] = 0;
  }
}

double indexed_centre(std::size_t window) {
  return window * hop_slices + (window_slices - 1) / 2.0;
}

}  // namespace

IndexedPassages passages_to_index(const Music& music) {
  const Matrix chroma = mixed_chroma(music);
  IndexedPassages passages{.vectors = {0, passage_dimensions}};
  for (std::size_t number = 0;
       number == 0 || number * hop_slices + window_slices <= chroma.rows() + hop_slices / 2;
       ++number) {
    const Window window(chroma, indexed_centre(number), 1);
    const int tonic = best_of(window.key_fits());
    if (window.append_to(passages.vectors, tonic)) {
      passages.place_codes.push_back(number * pitch_classes + tonic);
    }
  }
  return passages;
}

PassagePlace place_of(std::uint32_t place_code) {
  return {.centre_slice = static_cast<float>(indexed_centre(place_code / pitch_classes)),
          .rotation = static_cast<int>(place_code % pitch_classes)};
}

PassageQueries version_queries(const Music& seed) {
  const Matrix chroma = mixed_chroma(seed);
  const double margin = std::min(window_slices / 2.0 - overhang_slices, chroma.rows() / 4.0);
  const double range = chroma.rows() - 1 - 2 * margin;
  const std::size_t count = std::clamp<std::size_t>(
      std::max(std::min<double>(range * query_stretches.size(), usual_query_count),
               range / query_slices_in_long_seed),
      1, max_query_count);
  PassageQueries queries{.vectors = {0, passage_dimensions}};
  for (std::size_t i = 0; i < count; ++i) {
    add_queries(queries, chroma, margin + range * (i + 0.5) / count,
                query_stretches[i % query_stretches.size()]);
  }
  return queries;
}

PassageQueries copy_queries(const Music& seed) {
  const Matrix chroma = mixed_chroma(seed);
  PassageQueries queries{.vectors = {0, passage_dimensions}};
  for (std::size_t place = 0; place < copy_query_places; ++place) {
    // Whatever was trimmed, one of these is within a slice of an indexed window.
    const double middle = chroma.rows() * (place + 1.0) / (copy_query_places + 1);
    for (std::size_t offset = 0; offset < hop_slices; offset += 2) {
      add_queries(queries, chroma, middle + offset - hop_slices / 2.0, 1);
    }
  }
  return queries;
}

PassageQueries play_queries(const Music& window) {
  const Matrix chroma = mixed_chroma(window);
  PassageQueries queries{.vectors = {0, passage_dimensions}};
  for (std::size_t offset = 0; offset <= hop_slices; ++offset) {
    for (const float stretch : {1.0F, 0.94F, 1.06F}) {
      add_queries(queries, chroma, (chroma.rows() - 1.0F - hop_slices) / 2 + offset, stretch);
    }
  }
  return queries;
}

}  // namespace akin
