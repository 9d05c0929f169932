#include "common/model/facet_model.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "common/dsp/kernels.h"
#include "common/dsp/linear_algebra.h"
#include "common/dsp/statistics.h"
#include "common/model/projection.h"
#include "common/model/stored_matrix.h"

namespace akin {
namespace {

const std::array<std::vector<std::string_view>, sound_facets.size()> facet_blocks = {{
    {"mfcc", "mfcc_covariance", "texture", "texture_covariance"},
    {"pulse"},
    {"chroma", chords_block},
}};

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

Scaling fit_scaling(SoundFacet facet, std::span<const Pooled> sample) {
  const KindRecipe& standard = recipe_of(FingerprintKind::standard);
  std::vector<BlockStatistics> blocks = standard.statistics;
  std::erase_if(blocks, [&](const BlockStatistics& block) {
    return !std::ranges::contains(facet_blocks[std::to_underlying(facet)], block.name);
  });
  return Scaling::fit(standard, blocks, sample);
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
    Matrix components = as_stored(first_components(scaling.values(sample), component_count(facet)));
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
  Matrix vectors = row_products(scaling.values(tracks), components);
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
