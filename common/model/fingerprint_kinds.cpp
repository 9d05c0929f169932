#include "common/model/fingerprint_kinds.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "common/core/error.h"
#include "common/dsp/kernels.h"
#include "common/dsp/linear_algebra.h"
#include "common/dsp/statistics.h"
#include "common/model/projection.h"
#include "common/model/scaling.h"

namespace akin {
namespace {

/// The built-in statistics come from one kind of music, so a catalogue's own soon take over.
constexpr float built_in_tracks = 10;

Matrix components_of(const Matrix& rows) {
  return rows.rows() < min_large_sample ? all_components(rows) : leading_components(rows);
}

/// The covariances lead, since they tell instruments and ensembles apart best.
/// Chroma and tempo only tip a balance: songs of all kinds share a mode or a tempo.
constexpr std::pair<std::string_view, BlockWeight> standard_weights[] = {
    {"mfcc", {0.5F, false}},           {"mfcc_covariance", {1.7F, false}},
    {"texture", {0.9F, true}},         {"texture_covariance", {1.5F, false}},
    {"texture_change", {1.7F, false}}, {"dynamics", {0.5F, true}},
    {"modulation", {1.0F, true}},      {"pulse", {0.7F, true}},
    {"tempo", {0.2F, true}},           {"chroma", {0.3F, true}},
    {chords_block, {0.8F, true}},      {"sustain", {0.7F, true}},
    {"intonation", {0.7F, true}},
};

/// The main ways in which lossy coding at a low bit rate changes a track's scaled values.
Matrix codec_changes(const Scaling& scaling) {
  static constexpr float values[] = {
#include "common/model/codec_changes.inc"
  };
  const std::vector<float> gains = scaling.gains();
  Matrix changes({std::begin(values), std::end(values)}, gains.size());
  for (std::size_t row = 0; row < changes.rows(); ++row)
    multiply(changes.row(row), gains, changes.row(row));
  return changes;
}

KindRecipe standard_recipe(const std::vector<BlockStatistics>& statistics) {
  const auto weigh = [](const BlockStatistics& block) {
    for (const auto& [name, weight] : standard_weights) {
      if (name == block.name) return weight;
    }
    throw Error(Error::Kind::internal, block.name + " has no weight");
  };
  const auto fit_projection = [](const Scaling& scaling, std::span<const Pooled> sample) {
    const Matrix discount =
        within_song_discount(scaling.half_differences(sample), codec_changes(scaling));
    return product(components_of(row_products(scaling.values(sample), discount)), discount);
  };
  const auto normalise = [](Embeddings& tracks, std::span<const float> lengths) {
    normalise_rows(tracks.vectors);
    for (std::size_t row = 0; row < lengths.size(); ++row)
      scale(tracks.vectors.row(row), lengths[row]);
  };
  // A logistic curve: 0.12 for unrelated tracks and 0.95 for identical ones.
  const auto score = [](float affinity) {
    constexpr float middle_affinity = 0.4F;
    constexpr float slope = 5;
    return 1 / (1 + std::exp(slope * (middle_affinity - affinity)));
  };
  return {.name = "default",
          .pool = pool_standard,
          .statistics = statistics,
          .prior_tracks = [](std::size_t) { return built_in_tracks; },
          .weigh = weigh,
          .fit_projection = fit_projection,
          .compares_angles = true,
          .normalise = normalise,
          .score = score};
}

/// Every value is standardised and counts alike, and tracks are compared by Euclidean distance.
KindRecipe classic_recipe(const std::vector<BlockStatistics>& statistics) {
  // The published method has no prior. A trace of one only keeps variances above 0.
  const auto prior_tracks = [](std::size_t sample_size) {
    return sample_size >= min_large_sample ? 1e-6F : built_in_tracks;
  };
  const auto weigh = [](const BlockStatistics& block) {
    return BlockWeight{std::sqrt(static_cast<float>(block.means.size())), true};
  };
  const auto fit_projection = [](const Scaling& scaling, std::span<const Pooled> sample) {
    return components_of(scaling.values(sample));
  };
  // With these offsets, the affinity of two vectors is minus half the square of their distance.
  const auto normalise = [](Embeddings& tracks, std::span<const float> /*lengths*/) {
    for (std::size_t row = 0; row < tracks.vectors.rows(); ++row) {
      tracks.offsets[row] = dot(tracks.vectors.row(row), tracks.vectors.row(row)) / 2;
    }
  };
  return {.name = "classic",
          .excerpt = Excerpt{.start_seconds = 60, .length_seconds = 60},
          .pool = pool_classic,
          .statistics = statistics,
          .prior_tracks = prior_tracks,
          .weigh = weigh,
          .fit_projection = fit_projection,
          .compares_angles = false,
          .normalise = normalise,
          .score = [](float affinity) { return 1 / (1 + std::max(-2 * affinity, 0.0F)); }};
}

}  // namespace

const KindRecipe& recipe_of(FingerprintKind kind) {
#include "common/model/built_in_statistics.inc"
  static const KindRecipe recipes[] = {standard_recipe(standard), classic_recipe(classic)};
  return recipes[std::to_underlying(kind)];
}

FingerprintKind parse_fingerprint_kind(std::string_view name) {
  for (const FingerprintKind kind : {FingerprintKind::standard, FingerprintKind::classic}) {
    if (name == recipe_of(kind).name) return kind;
  }
  throw Error(Error::Kind::invalid_argument,
              "the fingerprint is 'default' or 'classic', not '" + std::string(name) + "'");
}

}  // namespace akin
