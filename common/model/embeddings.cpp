#include "common/model/embeddings.h"

#include <algorithm>

#include "common/dsp/kernels.h"

namespace akin {

float Embeddings::affinity(std::size_t a, std::size_t b) const {
  return dot(vectors.row(a), vectors.row(b)) - offsets[a] - offsets[b];
}

void Embeddings::place(std::size_t first, const Embeddings& batch) {
  std::ranges::copy(batch.vectors.values(), vectors.row(first).data());
  std::ranges::copy(batch.offsets, offsets.begin() + first);
}

}  // namespace akin
