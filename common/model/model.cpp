#include "common/model/model.h"

#include <algorithm>
#include <utility>

#include "common/dsp/linear_algebra.h"
#include "common/model/emphasis.h"
#include "common/model/hubness.h"
#include "common/model/scaling.h"
#include "common/model/stored_matrix.h"

namespace akin {
namespace {

/// Enough tracks for matrix products to run at full speed, and few enough to stay in the cache.
constexpr std::size_t batch_tracks = 256;

}  // namespace

Embeddings mapped(FingerprintKind kind, const Embeddings& tracks, const Matrix& map) {
  Embeddings result{row_products(tracks.vectors, map), tracks.offsets};
  recipe_of(kind).normalise(result);
  return result;
}

struct Model::State {
  FingerprintKind kind;
  Scaling scaling;
  Matrix projection;  ///< A row for each dimension.
  Matrix references;  ///< The first tracks of a large sample, as `project` gives them.
  Matrix learned;     ///< A square map that is applied last, or empty.

  Embeddings project(std::span<const Pooled> tracks) const {
    return mapped(kind, {scaling.values(tracks), std::vector<float>(tracks.size())}, projection);
  }
};

Model::Model(State state) : state_(std::make_shared<const State>(std::move(state))) {}

Model Model::fit(FingerprintKind kind, std::span<const Pooled> sample) {
  const KindRecipe& recipe = recipe_of(kind);
  State state{kind, Scaling::fit(recipe, sample)};
  state.projection = as_stored(recipe.fit_projection(state.scaling, sample));
  if (sample.size() >= min_large_sample && recipe.max_references > 0) {
    state.references = as_stored(
        state.project(sample.first(std::min(sample.size(), recipe.max_references))).vectors);
  }
  return Model(std::move(state));
}

Model Model::decode(ByteView bytes) {
  const BlockReader reader(bytes);
  State state{reader.enumerator("kind", FingerprintKind::classic),
              Scaling::decode(reader.bytes("scaling"))};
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
    Embeddings batch =
        state_->project(tracks.subspan(first, std::min(batch_tracks, tracks.size() - first)));
    if (!state_->references.empty())
      batch.offsets = reduce_hubness(state_->references, batch.vectors);
    if (!state_->learned.empty()) batch = mapped(state_->kind, batch, state_->learned);
    embeddings.place(first, batch);
  }
  return embeddings;
}

float Model::score(float affinity) const { return recipe_of(state_->kind).score(affinity); }

}  // namespace akin
