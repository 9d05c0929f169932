#include "common/model/fusion.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "common/dsp/kernels.h"
#include "common/dsp/linear_algebra.h"
#include "common/dsp/statistics.h"
#include "common/model/block_statistics.h"
#include "common/model/projection.h"
#include "common/model/scaling.h"
#include "common/model/stored_matrix.h"

namespace akin {
namespace {

/// The network's share of an affinity. It knows styles better, and akin's own blocks moods.
constexpr float network_share = 0.4F;

/// The mean is drawn towards 0 as if by this many more tracks. About their own mean, two tracks
/// would always be opposites.
constexpr float prior_tracks = 2;

constexpr float estimate_ridge = 1;

}  // namespace

TracksHaving::TracksHaving(std::span<const Pooled> sample, const Matrix& all_vectors,
                           const std::string& block)
    : vectors(0, all_vectors.columns()) {
  for (std::size_t row = 0; row < sample.size(); ++row) {
    if (!sample[row].contains(block)) continue;
    if (vectors.empty()) values = half_differences = Matrix(0, sample[row].at(block).values.size());
    const PooledBlock& found = require_block(sample[row], block, values.columns());
    vectors.append(all_vectors.row(row));
    values.append(to_float(found.values));
    half_differences.append(to_float(found.half_difference));
  }
}

std::optional<Fusion> Fusion::fit(std::span<const Pooled> sample, const Matrix& vectors) {
  const TracksHaving heard(sample, vectors, embedding_block);
  if (heard.values.empty()) return std::nullopt;
  Matrix mean(column_means(heard.values), heard.values.columns());
  scale(mean.values(), heard.values.rows() / (heard.values.rows() + prior_tracks));

  Fusion fusion;
  fusion.mean_ = as_stored(mean);
  fusion.discount_ = as_stored(within_song_discount(heard.half_differences));
  fusion.estimate_ =
      as_stored(ridge_regression(heard.vectors, fusion.prepared(heard.values), estimate_ridge));
  if (sample.size() >= min_large_sample) {
    fusion.components_ = as_stored(leading_components(fusion.join(sample, vectors)));
  }
  return fusion;
}

Fusion Fusion::decode(ByteView bytes, std::size_t columns) {
  const BlockReader reader(bytes);
  Fusion fusion;
  fusion.estimate_ = read_matrix(reader, "estimate", columns);
  const std::size_t size = fusion.estimate_.rows();
  fusion.mean_ = read_matrix(reader, "mean", size);
  fusion.discount_ = read_matrix(reader, "discount", size);
  fusion.components_ = read_matrix(reader, "components", columns + size);
  BlockReader::require(fusion.mean_.rows() == 1 && fusion.discount_.rows() == size, "fusion");
  return fusion;
}

Bytes Fusion::encode() const {
  BlockWriter writer;
  write_matrix(writer, "mean", mean_);
  write_matrix(writer, "discount", discount_);
  write_matrix(writer, "estimate", estimate_);
  write_matrix(writer, "components", components_);
  return std::move(writer).finish();
}

std::size_t Fusion::dimensions() const {
  return components_.empty() ? estimate_.columns() + estimate_.rows() : components_.rows();
}

Matrix Fusion::prepared(Matrix embeddings) const {
  for (std::size_t row = 0; row < embeddings.rows(); ++row)
    add_scaled(embeddings.row(row), mean_.values(), -1);
  Matrix discounted = row_products(embeddings, discount_);
  normalise_rows(discounted);
  return discounted;
}

Matrix Fusion::join(std::span<const Pooled> tracks, const Matrix& vectors) const {
  Matrix network(tracks.size(), mean_.columns());
  for (std::size_t row = 0; row < tracks.size(); ++row) {
    if (tracks[row].contains(embedding_block))
      read_block(tracks[row], embedding_block, network.row(row));
  }
  network = prepared(std::move(network));
  for (std::size_t row = 0; row < tracks.size(); ++row) {
    if (tracks[row].contains(embedding_block)) continue;
    std::ranges::copy(row_products(row_range(vectors, row, 1), estimate_).values(),
                      network.row(row).begin());
  }
  scale(network.values(), std::sqrt(network_share / (1 - network_share)));

  Matrix joined = side_by_side({vectors, network});
  if (!components_.empty()) joined = row_products(joined, components_);
  normalise_rows(joined);
  return joined;
}

}  // namespace akin
