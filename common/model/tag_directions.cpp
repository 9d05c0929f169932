#include "common/model/tag_directions.h"

#include <algorithm>
#include <cmath>

#include "common/dsp/linear_algebra.h"
#include "common/dsp/statistics.h"
#include "common/model/fusion.h"
#include "common/model/projection.h"

namespace akin {
namespace {

constexpr float ridge = 0.3F;

}  // namespace

Matrix fit_tag_directions(std::span<const Pooled> sample, const Matrix& vectors) {
  TracksHaving tagged(sample, vectors, tags_block);
  if (tagged.values.empty()) return {};
  // The root keeps a few sure tracks from deciding a rare tag, and then each tag gets one spread.
  for (float& value : tagged.values.values()) value = std::sqrt(std::max(value, 0.0F));
  Matrix by_tag = transposed(centred(tagged.values));
  normalise_rows(by_tag);
  return ridge_regression(centred(tagged.vectors), transposed(by_tag), ridge);
}

}  // namespace akin
