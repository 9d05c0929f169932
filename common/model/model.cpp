#include "common/model/model.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

#include "common/dsp/linear_algebra.h"
#include "common/dsp/statistics.h"
#include "common/model/emphasis.h"
#include "common/model/fusion.h"
#include "common/model/hubness.h"
#include "common/model/outliers.h"
#include "common/model/scaling.h"
#include "common/model/stored_matrix.h"
#include "common/model/tag_directions.h"

namespace akin {
namespace {

/// Enough tracks for matrix products to run at full speed, and few enough to stay in the cache.
constexpr std::size_t batch_tracks = 256;

/// Comparing a track with them is most of the cost of embedding it.
constexpr std::size_t max_references = 2048;

}  // namespace

Embeddings mapped(FingerprintKind kind, const Embeddings& tracks, const Matrix& map) {
  Embeddings result{row_products(tracks.vectors, map), tracks.offsets};
  recipe_of(kind).normalise(result, row_lengths(tracks.vectors));
  return result;
}

/// The stages, in the order in which they are applied.
struct Model::State {
  FingerprintKind kind;
  Scaling scaling;
  Matrix projection;  ///< A row for each dimension.
  std::optional<Fusion> fusion;
  Matrix references;       ///< The first tracks of a large sample, as they are before smoothing.
  float usual_length = 0;  ///< Of a projected track. If 0, outliers are not set apart.
  Matrix learned;          ///< A square map, or empty.

  Matrix tag_directions;  ///< Among smoothed vectors.

  std::size_t smoothed_dimensions() const {
    return fusion ? fusion->dimensions() : projection.rows();
  }

  std::size_t dimensions() const { return smoothed_dimensions() + (usual_length > 0 ? 1 : 0); }

  /// Fills `lengths` with those that the vectors had before they were normalised.
  Embeddings project(std::span<const Pooled> tracks, std::vector<float>& lengths) const {
    Embeddings projected{row_products(scaling.values(tracks), projection),
                         std::vector<float>(tracks.size())};
    lengths = row_lengths(projected.vectors);
    recipe_of(kind).normalise(projected, std::vector(tracks.size(), 1.0F));
    return projected;
  }

  /// The stages after smoothing.
  Embeddings finish(Embeddings tracks, std::span<const float> lengths) const {
    if (usual_length > 0) tracks = with_outliers_apart(tracks, lengths, usual_length);
    return learned.empty() ? tracks : mapped(kind, tracks, learned);
  }
};

Model::Model(State state) : state_(std::make_shared<const State>(std::move(state))) {}

Model Model::fit(FingerprintKind kind, std::span<const Pooled> sample) {
  const KindRecipe& recipe = recipe_of(kind);
  State state{kind, Scaling::fit(recipe, sample)};
  state.projection = as_stored(recipe.fit_projection(state.scaling, sample));
  if (!recipe.compares_angles) return Model(std::move(state));

  std::vector<float> lengths;
  Matrix vectors = state.project(sample, lengths).vectors;
  state.usual_length = usual_length(lengths);
  state.fusion = Fusion::fit(sample, vectors);
  if (state.fusion) vectors = state.fusion->join(sample, vectors);
  if (sample.size() >= min_large_sample) {
    state.references = as_stored(row_range(vectors, 0, std::min(sample.size(), max_references)));
  }
  if (state.fusion) {
    reduce_hubness(state.references, vectors);
    state.tag_directions = as_stored(fit_tag_directions(sample, vectors));
  }
  return Model(std::move(state));
}

Model Model::decode(ByteView bytes) {
  const BlockReader reader(bytes);
  State state{reader.enumerator("kind", FingerprintKind::classic),
              Scaling::decode(reader.bytes("scaling"))};
  state.projection = read_matrix(reader, "projection", state.scaling.columns());
  BlockReader::require(!state.projection.empty(), "projection");
  if (reader.contains("fusion")) {
    state.fusion = Fusion::decode(reader.bytes("fusion"), state.projection.rows());
    state.tag_directions = read_matrix(reader, "tag_directions", state.smoothed_dimensions());
  }
  state.references = read_matrix(reader, "references", state.smoothed_dimensions());
  if (reader.contains("usual_length")) {
    state.usual_length = reader.value<float>("usual_length");
    BlockReader::require(std::isfinite(state.usual_length) && state.usual_length > 0,
                         "usual_length");
  }
  if (reader.contains("learned")) {
    state.learned = read_matrix(reader, "learned", state.dimensions());
    BlockReader::require(state.learned.rows() == state.dimensions(), "learned");
  }
  return Model(std::move(state));
}

Bytes Model::encode() const {
  BlockWriter writer;
  writer.add_value("kind", state_->kind);
  writer.add("scaling", state_->scaling.encode());
  write_matrix(writer, "projection", state_->projection);
  if (state_->fusion) {
    writer.add("fusion", state_->fusion->encode());
    write_matrix(writer, "tag_directions", state_->tag_directions);
  }
  write_matrix(writer, "references", state_->references);
  if (state_->usual_length > 0) writer.add_value("usual_length", state_->usual_length);
  if (!state_->learned.empty()) write_matrix(writer, "learned", state_->learned);
  return std::move(writer).finish();
}

Model Model::with_emphasis(const Matrix& emphasis, const Matrix& sample) const {
  State state = *state_;
  state.learned = as_stored(ordered_square_map(emphasis_map(emphasis), sample));
  return Model(std::move(state));
}

Model Model::without_emphasis() const {
  State state = *state_;
  state.learned = {};
  return Model(std::move(state));
}

std::size_t Model::dimensions() const { return state_->dimensions(); }

bool Model::is_reduced() const { return state_->projection.rows() < state_->projection.columns(); }

Embeddings Model::embed(std::span<const Pooled> tracks) const {
  Embeddings embeddings{Matrix(tracks.size(), dimensions()), std::vector<float>(tracks.size())};
  std::vector<float> lengths;
  for (std::size_t first = 0; first < tracks.size(); first += batch_tracks) {
    const auto some = tracks.subspan(first, std::min(batch_tracks, tracks.size() - first));
    Embeddings batch = state_->project(some, lengths);
    if (state_->fusion) batch.vectors = state_->fusion->join(some, batch.vectors);
    if (!state_->references.empty())
      batch.offsets = reduce_hubness(state_->references, batch.vectors);
    embeddings.place(first, state_->finish(std::move(batch), lengths));
  }
  return embeddings;
}

bool Model::knows_tags() const { return !state_->tag_directions.empty(); }

Embeddings Model::embed_tags(std::span<const float> weights) const {
  BlockReader::require(knows_tags() && weights.size() == state_->tag_directions.rows(),
                       "tag_directions");
  Matrix vector =
      product(Matrix({weights.begin(), weights.end()}, weights.size()), state_->tag_directions);
  normalise_rows(vector);
  return state_->finish({vector, {0}}, {&state_->usual_length, 1});
}

float Model::score(float affinity) const { return recipe_of(state_->kind).score(affinity); }

}  // namespace akin
