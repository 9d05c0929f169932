#include "common/model/model.h"

#include <algorithm>
#include <cmath>
#include <string_view>
#include <utility>

#include "common/dsp/half.h"
#include "common/dsp/kernels.h"
#include "common/dsp/linear_algebra.h"
#include "common/dsp/statistics.h"
#include "common/model/neighbourhood.h"
#include "common/model/projection.h"
#include "common/model/scaling.h"

namespace akin {
namespace {

/// Every track is compared with this many of the sample, which is most of the cost of `embed`.
constexpr std::size_t max_references = 2048;

/// Enough tracks for matrix products to run at full speed, and few enough to stay in the cache.
constexpr std::size_t batch_tracks = 256;

// The standard score is a logistic curve: 0.12 for unrelated tracks and 0.95 for identical ones.
constexpr float middle_affinity = 0.4F;
constexpr float score_slope = 5;

/// Matrices are stored in 16 bits, and a new model must answer as it will when it is read back.
Matrix as_stored(const Matrix& matrix) {
  return {to_float(to_half(matrix.values())), matrix.columns()};
}

Matrix read_matrix(const BlockReader& reader, std::string_view name, std::size_t columns) {
  const std::vector<Half> values = reader.array<Half>(name, columns);
  BlockReader::require(all_finite(values), name);
  return {to_float(values), columns};
}

Matrix fit_projection(FingerprintKind kind, const Scaling& scaling,
                      std::span<const Pooled> sample) {
  const auto components = sample.size() < min_large_sample ? all_components : leading_components;
  if (kind == FingerprintKind::classic) return components(scaling.values(sample));
  const Matrix discount = within_song_discount(scaling.half_differences(sample));
  return product(components(row_products(scaling.values(sample), discount)), discount);
}

/// With these, the affinity of two vectors is minus half the square of their distance.
std::vector<float> euclidean_offsets(const Matrix& vectors) {
  std::vector<float> offsets(vectors.rows());
  for (std::size_t row = 0; row < vectors.rows(); ++row) {
    offsets[row] = dot(vectors.row(row), vectors.row(row)) / 2;
  }
  return offsets;
}

}  // namespace

struct Model::State {
  FingerprintKind kind;
  Scaling scaling;
  Matrix projection;  ///< A row for each dimension.
  Matrix references;  ///< The first tracks of a large standard sample, as `project` gives them.

  Matrix project(std::span<const Pooled> tracks) const {
    Matrix vectors = row_products(scaling.values(tracks), projection);
    if (kind == FingerprintKind::standard) normalise_rows(vectors);
    return vectors;
  }
};

Model::Model(State state) : state_(std::make_shared<const State>(std::move(state))) {}

Model Model::fit(FingerprintKind kind, std::span<const Pooled> sample) {
  State state{kind, Scaling::fit(kind, sample)};
  state.projection = as_stored(fit_projection(kind, state.scaling, sample));
  if (kind == FingerprintKind::standard && sample.size() >= min_large_sample) {
    state.references =
        as_stored(state.project(sample.first(std::min(sample.size(), max_references))));
  }
  return Model(std::move(state));
}

Model Model::decode(ByteView bytes) {
  const BlockReader reader(bytes);
  State state{reader.value<FingerprintKind>("kind"), Scaling::decode(reader.bytes("scaling"))};
  BlockReader::require(
      state.kind == FingerprintKind::standard || state.kind == FingerprintKind::classic, "kind");
  state.projection = read_matrix(reader, "projection", state.scaling.columns());
  BlockReader::require(!state.projection.empty(), "projection");
  state.references = read_matrix(reader, "references", state.projection.rows());
  return Model(std::move(state));
}

Bytes Model::encode() const {
  BlockWriter writer;
  writer.add_value("kind", state_->kind);
  writer.add("scaling", state_->scaling.encode());
  writer.add("projection", to_half(state_->projection.values()));
  writer.add("references", to_half(state_->references.values()));
  return std::move(writer).finish();
}

std::size_t Model::dimensions() const { return state_->projection.rows(); }

bool Model::is_reduced() const { return dimensions() < state_->projection.columns(); }

Embeddings Model::embed(std::span<const Pooled> tracks) const {
  Embeddings embeddings{Matrix(tracks.size(), dimensions()), std::vector<float>(tracks.size())};
  for (std::size_t first = 0; first < tracks.size(); first += batch_tracks) {
    Matrix vectors =
        state_->project(tracks.subspan(first, std::min(batch_tracks, tracks.size() - first)));
    const std::vector<float> offsets = state_->kind == FingerprintKind::classic
                                           ? euclidean_offsets(vectors)
                                           : settle_among(state_->references, vectors);
    std::ranges::copy(vectors.values(), embeddings.vectors.row(first).data());
    std::ranges::copy(offsets, embeddings.offsets.begin() + first);
  }
  return embeddings;
}

float Model::score(float affinity) const {
  if (state_->kind == FingerprintKind::classic) {
    const float squared_distance = std::max(-2 * affinity, 0.0F);
    return 1 / (1 + squared_distance);
  }
  return 1 / (1 + std::exp(score_slope * (middle_affinity - affinity)));
}

}  // namespace akin
