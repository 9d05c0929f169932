#include "common/model/model.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "common/dsp/kernels.h"
#include "common/dsp/linear_algebra.h"
#include "common/dsp/statistics.h"
#include "common/model/scaling.h"

namespace akin {
namespace {

constexpr float kept_variance = 0.95F;

/// Fewer tracks than this cannot tell which directions matter, so all are kept.
constexpr std::size_t min_reduced_sample = 100;

Matrix principal_components(const Matrix& rows) {
  auto [variances, components] = decompose_symmetric(column_products(rows));
  if (rows.rows() < min_reduced_sample) return components;
  float wanted = kept_variance * sum(variances);
  std::size_t count = 0;
  do {
    wanted -= variances[count++];
  } while (wanted > 0 && count < variances.size());
  return row_range(components, 0, count);
}

}  // namespace

struct Model::State {
  FingerprintKind kind;
  Scaling scaling;
  Matrix projection;
};

Model::Model(State state) : state_(std::make_shared<const State>(std::move(state))) {}

Model Model::fit(FingerprintKind kind, std::span<const Pooled> sample) {
  Scaling scaling = Scaling::fit(kind, sample);
  Matrix projection = principal_components(scaling.values(sample));
  return Model({kind, std::move(scaling), std::move(projection)});
}

Model Model::decode(ByteView bytes) {
  const BlockReader reader(bytes);
  const auto kind = reader.value<FingerprintKind>("kind");
  Scaling scaling = Scaling::decode(kind, reader.bytes("scaling"));
  Matrix projection(reader.array<float>("projection", scaling.columns()), scaling.columns());
  return Model({kind, std::move(scaling), std::move(projection)});
}

Bytes Model::encode() const {
  BlockWriter writer;
  writer.add_value("kind", state_->kind);
  writer.add("scaling", state_->scaling.encode());
  writer.add("projection", state_->projection.values());
  return std::move(writer).finish();
}

std::size_t Model::dimensions() const { return state_->projection.rows(); }

Embeddings Model::embed(std::span<const Pooled> tracks) const {
  Embeddings embeddings{row_products(state_->scaling.values(tracks), state_->projection),
                        std::vector<float>(tracks.size())};
  normalise_rows(embeddings.vectors);
  return embeddings;
}

float Model::score(float affinity) const { return 1 / (1 + std::exp(-4 * affinity)); }

}  // namespace akin
