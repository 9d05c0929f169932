#include "common/compare/facets.h"

#include <algorithm>
#include <cmath>

#include "common/compare/sequence.h"
#include "common/dsp/kernels.h"
#include "common/dsp/statistics.h"

namespace akin {
namespace {

/// Time and memory go with the product of the two excerpts' lengths.
constexpr double max_excerpt_seconds = 600;

/// Brings the covariance's distances to about the size of the means', which are in decibels.
constexpr float covariance_weight = 3;

/// 1%. No listener hears less, and many songs are set to the same round number.
constexpr float same_tempo_octaves = 0.015F;

/// Much popular music hardly ever pauses, so smaller differences than this count as none.
constexpr float same_pauses = 0.15F;

float distance(std::vector<float> a, std::span<const float> b) {
  add_scaled(a, b, -1);
  return std::sqrt(dot(a, a));
}

bool has_pitch(const Sequence& sequence) {
  return dot(sequence.rows.values(), sequence.rows.values()) > 0;
}

Sequence melody_of(const Song& song) {
  const auto& [harmony, melody] = song.music;
  return melody ? melody_sequence(*melody, harmony.start_seconds, song.excerpt)
                : melody_sequence(song.detail->melody, song.detail->start_seconds, song.excerpt);
}

std::optional<Resemblance> of_sequences(const Sequence& a, const Sequence& b, bool whole) {
  if (!has_pitch(a) || !has_pitch(b)) return {};
  if (whole) return Resemblance{whole_resemblance(a, b)};
  const ClosestPassage closest = closest_passage(a, b);
  return Resemblance{closest.resemblance, closest.passage};
}

/// Every `stride`th lag of a beat pattern, for half as many lags as it has, as one unit vector.
Matrix pattern_at(const Matrix& pattern, std::size_t stride) {
  Matrix lags(pattern.columns() / 2, pattern.rows());
  for (std::size_t lag = 0; lag < lags.rows(); ++lag) {
    for (std::size_t row = 0; row < pattern.rows(); ++row) {
      lags(lag, row) = pattern(row, (lag + 1) * stride - 1);
    }
  }
  lags = centred(std::move(lags));
  Matrix flat({lags.values().begin(), lags.values().end()}, lags.values().size());
  normalise_rows(flat);
  return flat;
}

/// The correlation of the patterns, allowing that either was tapped twice as fast as the other.
std::optional<Resemblance> of_beat_patterns(const Matrix& a, const Matrix& b) {
  if (a.empty() || a.rows() != b.rows()) return {};
  const auto correlation = [&](std::size_t a_stride, std::size_t b_stride) {
    return dot(pattern_at(a, a_stride).values(), pattern_at(b, b_stride).values());
  };
  return Resemblance{std::max({correlation(1, 1), correlation(2, 1), correlation(1, 2)})};
}

/// Half and double count as the same tempo, since listeners disagree on which to tap.
std::optional<Resemblance> of_tempos(float a_bpm, float b_bpm) {
  if (a_bpm <= 0 || b_bpm <= 0) return {};
  const float octaves = std::abs(std::remainder(std::log2(a_bpm / b_bpm), 1.0F));
  return Resemblance{std::min(same_tempo_octaves - octaves, 0.0F)};
}

/// The mean and the covariance of the MFCCs, or nothing if the fingerprint lacks either.
std::vector<float> timbre_of(const Pooled& pooled) {
  const auto means = pooled.find("mfcc");
  const auto covariance = pooled.find("mfcc_covariance");
  if (means == pooled.end() || covariance == pooled.end()) return {};
  std::vector<float> timbre = to_float(covariance->second.values);
  scale(timbre, covariance_weight);
  for (const float mean : to_float(means->second.values)) timbre.push_back(mean);
  return timbre;
}

std::optional<Resemblance> of_timbres(const std::vector<float>& a, const std::vector<float>& b) {
  if (a.empty() || a.size() != b.size()) return {};
  return Resemblance{-distance(a, b)};
}

/// Hellinger's distance, by which a rare kind of pause counts for more than its share of the time.
Resemblance of_pauses(Pauses a, Pauses b) {
  raise(a, 0.5F);
  raise(b, 0.5F);
  return {std::min(same_pauses - distance({a.begin(), a.end()}, b), 0.0F)};
}

}  // namespace

std::string_view name_of(Facet facet) {
  constexpr std::array<std::string_view, all_facets.size()> names = {
      "melody",       "melody_passage", "harmony", "harmony_passage",
      "beat_pattern", "tempo",          "timbre",  "silence"};
  return names.at(static_cast<std::size_t>(facet));
}

bool lacks_audio(const Song& song, Facet facet) {
  if (song.detail) return false;
  if (facet == Facet::melody || facet == Facet::melody_passage) return !song.music.melody;
  return facet == Facet::beat_pattern || facet == Facet::silence;
}

Excerpt excerpt_around(const Harmony& harmony, double seconds) {
  const double whole = harmony.chroma.rows() * slice_seconds;
  const double length = std::min(whole, max_excerpt_seconds);
  const double offset = seconds - harmony.start_seconds - length / 2;
  return {harmony.start_seconds + std::clamp(offset, 0.0, whole - length), length};
}

std::optional<Resemblance> measure(Facet facet, const Song& a, const Song& b) {
  if (lacks_audio(a, facet) || lacks_audio(b, facet)) return {};
  switch (facet) {
    case Facet::melody:
    case Facet::melody_passage:
      return of_sequences(melody_of(a), melody_of(b), facet == Facet::melody);
    case Facet::harmony:
    case Facet::harmony_passage:
      return of_sequences(harmony_sequence(a.music.harmony, a.excerpt),
                          harmony_sequence(b.music.harmony, b.excerpt), facet == Facet::harmony);
    case Facet::beat_pattern:
      return of_beat_patterns(a.detail->beat_pattern, b.detail->beat_pattern);
    case Facet::tempo:
      return of_tempos(a.tempo_bpm, b.tempo_bpm);
    case Facet::timbre:
      return of_timbres(timbre_of(a.pooled), timbre_of(b.pooled));
    case Facet::silence:
      return of_pauses(a.detail->pauses, b.detail->pauses);
  }
  return {};
}

}  // namespace akin
