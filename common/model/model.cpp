#include "common/model/model.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "common/dsp/kernels.h"
#include "common/dsp/linear_algebra.h"
#include "common/dsp/statistics.h"
#include "common/model/emphasis.h"
#include "common/model/neighbourhood.h"
#include "common/model/projection.h"
#include "common/model/scaling.h"
#include "common/model/stored_matrix.h"

namespace akin {
namespace {

/// Every track is compared with this many of the sample, which is most of the cost of `embed`.
constexpr std::size_t max_references = 2048;

/// Enough tracks for matrix products to run at full speed, and few enough to stay in the cache.
constexpr std::size_t batch_tracks = 256;

// The standard score is a logistic curve: 0.12 for unrelated tracks and 0.95 for identical ones.
constexpr float middle_affinity = 0.4F;
constexpr float score_slope = 5;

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

float Embeddings::affinity(std::size_t a, std::size_t b) const {
  return dot(vectors.row(a), vectors.row(b)) - offsets[a] - offsets[b];
}

void Embeddings::place(std::size_t first, const Embeddings& batch) {
  std::ranges::copy(batch.vectors.values(), vectors.row(first).data());
  std::ranges::copy(batch.offsets, offsets.begin() + first);
}

Embeddings mapped(FingerprintKind kind, const Embeddings& tracks, const Matrix& map) {
  Embeddings result{row_products(tracks.vectors, map), tracks.offsets};
  if (kind == FingerprintKind::classic) {
    result.offsets = euclidean_offsets(result.vectors);
  } else {
    normalise_rows(result.vectors);
  }
  return result;
}

struct Model::State {
  FingerprintKind kind;
  Scaling scaling;
  Matrix projection;  ///< A row for each dimension.
  Matrix references;  ///< The first tracks of a large standard sample, as `project` gives them.
  Matrix learned;     ///< A square map that is applied last, or empty.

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
  if (reader.contains("learned")) {
    state.learned = read_matrix(reader, "learned", state.projection.rows());
    BlockReader::require(state.learned.rows() == state.projection.rows(), "learned");
  }
  return Model(std::move(state));
}

Bytes Model::encode() const {
  BlockWriter writer;
  writer.add_value("kind", state_->kind);
  writer.add("scaling", state_->scaling.encode());
  write_matrix(writer, "projection", state_->projection);
  write_matrix(writer, "references", state_->references);
  if (!state_->learned.empty()) write_matrix(writer, "learned", state_->learned);
  return std::move(writer).finish();
}

Model Model::with_emphasis(const Matrix& emphasis, const Matrix& sample) const {
  State state = *state_;
  state.learned = as_stored(ordered_square_map(emphasis_map(emphasis), sample));
  return Model(std::move(state));
}

Model Model::without_emphasis() const {
  return Model({state_->kind, state_->scaling, state_->projection, state_->references});
}

std::size_t Model::dimensions() const { return state_->projection.rows(); }

bool Model::is_reduced() const { return dimensions() < state_->projection.columns(); }

Embeddings Model::embed(std::span<const Pooled> tracks) const {
  Embeddings embeddings{Matrix(tracks.size(), dimensions()), std::vector<float>(tracks.size())};
  for (std::size_t first = 0; first < tracks.size(); first += batch_tracks) {
    Embeddings batch{
        state_->project(tracks.subspan(first, std::min(batch_tracks, tracks.size() - first)))};
    batch.offsets = state_->kind == FingerprintKind::classic
                        ? euclidean_offsets(batch.vectors)
                        : settle_among(state_->references, batch.vectors);
    if (!state_->learned.empty()) batch = mapped(state_->kind, batch, state_->learned);
    embeddings.place(first, batch);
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
