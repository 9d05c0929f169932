#include "common/model/facet_model.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <ranges>
#include <utility>

#include "common/dsp/kernels.h"
#include "common/dsp/linear_algebra.h"
#include "common/dsp/statistics.h"
#include "common/features/harmony/notes.h"
#include "common/model/projection.h"
#include "common/model/stored_matrix.h"

namespace akin {
namespace {

constexpr std::array<std::string_view, 4> timbre_blocks = {"mfcc", "mfcc_covariance", "texture",
                                                           "texture_covariance"};

/// `chords_block` opens with this many means, and as many spreads, each led by the chroma's sum.
constexpr std::size_t chord_magnitudes = 7;
constexpr std::size_t chord_values = 26;

/// Roughly how much each of the harmony facet's values varies from song to song.
constexpr float shape_variance = 0.01F;

/// The tempo is set on a circle at each of these rates, in radians for an octave. The slowest tells
/// slow from fast, and the fastest tells tempos a tenth apart.
constexpr std::array tempo_rates = {1.5F, 3.0F, 6.0F, 12.0F};

/// Of the rhythm facet's affinity. The rest is from the pattern of accents.
constexpr float tempo_share = 0.5F;

std::size_t component_count(SoundFacet facet) {
  return FacetModel::dimensions - (facet == SoundFacet::rhythm ? 2 * tempo_rates.size() : 0);
}

/// A row of unit length for each track.
Matrix tempo_vectors(std::span<const Pooled> tracks) {
  Matrix vectors(0, 2 * tempo_rates.size());
  for (const Pooled& track : tracks) {
    std::array<float, 2> octaves;
    read_block(track, "tempo", octaves);
    for (const float rate : tempo_rates)
      vectors.append(std::array{std::cos(rate * octaves[0]), std::sin(rate * octaves[0])});
  }
  normalise_rows(vectors);
  return vectors;
}

/// Transposes to the major scale that holds most of `chroma`. The scale is surer than the tonic.
void move_to_one_scale(std::span<float> chroma) {
  const auto weight_on_scale = [&](std::size_t tonic) {
    float weight = 0;
    for (const std::size_t note : {0, 2, 4, 5, 7, 9, 11})
      weight += chroma[(tonic + note) % pitch_classes];
    return weight;
  };
  const std::size_t tonic =
      std::ranges::max(std::views::iota(0UZ, chroma.size()), {}, weight_on_scale);
  std::ranges::rotate(chroma, chroma.begin() + tonic);
}

/// The notes and the intervals that each track favours, as its only block. How strongly it favours
/// them depends on its instruments, and how fast its chords change on its tempo, so those are left
/// out.
std::vector<Pooled> harmonic_shapes(std::span<const Pooled> tracks) {
  std::vector<Pooled> shapes;
  for (const Pooled& track : tracks) {
    std::array<float, chord_values> chords;
    read_block(track, chords_block, chords);
    Matrix halves(1, pitch_classes);
    read_block(track, "chroma", halves.values());
    move_to_one_scale(halves.values());
    const float mean = sum(halves.values()) / pitch_classes;
    for (float& value : halves.values()) value -= mean;
    for (const std::size_t first : {std::size_t{1}, chord_magnitudes + 1})
      halves.append(std::span(chords).subspan(first, chord_magnitudes - 1));
    normalise_rows(halves);
    shapes.push_back({{chords_block, {to_half(halves.values())}}});
  }
  return shapes;
}

Scaling fit_scaling(SoundFacet facet, std::span<const Pooled> sample) {
  const KindRecipe& standard = recipe_of(FingerprintKind::standard);
  if (facet == SoundFacet::harmony) {
    const BlockStatistics prior{chords_block, std::vector<float>(2 * pitch_classes),
                                std::vector(2 * pitch_classes, shape_variance)};
    return Scaling::fit(standard, {&prior, 1}, harmonic_shapes(sample));
  }
  std::vector<BlockStatistics> blocks = standard.statistics;
  std::erase_if(blocks, [&](const BlockStatistics& block) {
    return facet == SoundFacet::rhythm ? block.name != "pulse"
                                       : !std::ranges::contains(timbre_blocks, block.name);
  });
  return Scaling::fit(standard, blocks, sample);
}

Matrix scaled_values(SoundFacet facet, const Scaling& scaling, std::span<const Pooled> tracks) {
  return facet == SoundFacet::harmony ? scaling.values(harmonic_shapes(tracks))
                                      : scaling.values(tracks);
}

/// As many rows as `count`, of which the last are zeros if the sample has too few tracks to fill
/// them.
Matrix first_components(const Matrix& values, std::size_t count) {
  Matrix components(count, values.columns());
  if (values.empty()) return components;
  const Matrix found = leading_components(values);
  std::ranges::copy(found.values().first(std::min(count, found.rows()) * found.columns()),
                    components.values().begin());
  return components;
}

}  // namespace

FacetModel FacetModel::fit(std::span<const Pooled> sample) {
  FacetModel model;
  for (const SoundFacet facet : sound_facets) {
    Scaling scaling = fit_scaling(facet, sample);
    Matrix components =
        as_stored(first_components(scaled_values(facet, scaling, sample), component_count(facet)));
    model.projections_.push_back({std::move(scaling), std::move(components)});
  }
  return model;
}

FacetModel FacetModel::decode(ByteView bytes) {
  const BlockReader reader(bytes);
  BlockReader::require(reader.blocks().size() == sound_facets.size(), "facet");
  FacetModel model;
  for (const BlockReader::Block& block : reader.blocks()) {
    const BlockReader fields(block.data);
    Scaling scaling = Scaling::decode(fields.bytes("scaling"));
    Matrix components = read_matrix(fields, "components", scaling.columns());
    BlockReader::require(
        components.rows() == component_count(static_cast<SoundFacet>(model.projections_.size())),
        "components");
    model.projections_.push_back({std::move(scaling), std::move(components)});
  }
  return model;
}

Bytes FacetModel::encode() const {
  BlockWriter writer;
  for (const auto& [scaling, components] : projections_) {
    BlockWriter fields;
    fields.add("scaling", scaling.encode());
    write_matrix(fields, "components", components);
    writer.add("facet", std::move(fields).finish());
  }
  return std::move(writer).finish();
}

Embeddings FacetModel::embed(SoundFacet facet, std::span<const Pooled> tracks) const {
  const auto& [scaling, components] = projections_[std::to_underlying(facet)];
  Matrix vectors = row_products(scaled_values(facet, scaling, tracks), components);
  normalise_rows(vectors);
  if (facet == SoundFacet::rhythm) {
    Matrix tempos = tempo_vectors(tracks);
    scale(tempos.values(), std::sqrt(tempo_share));
    scale(vectors.values(), std::sqrt(1 - tempo_share));
    vectors = side_by_side({vectors, tempos});
  }
  return {std::move(vectors), std::vector<float>(tracks.size())};
}

}  // namespace akin
