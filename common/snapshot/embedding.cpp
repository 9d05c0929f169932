#include "common/snapshot/embedding.h"

#include <algorithm>
#include <mutex>

#include "common/catalog/fingerprints.h"
#include "common/core/parallel.h"

namespace akin {
namespace {

/// Enough tracks for an efficient matrix product, and few enough to stay in the cache.
constexpr std::size_t batch_tracks = 256;

}  // namespace

void read_in_batches(
    Catalog& catalog, std::span<const Row> rows,
    const std::function<void(std::size_t first, std::span<const Pooled> batch)>& take) {
  std::mutex catalog_mutex;
  parallel_for((rows.size() + batch_tracks - 1) / batch_tracks, [&](std::size_t batch) {
    const std::size_t first = batch * batch_tracks;
    std::unique_lock lock(catalog_mutex);
    const std::vector<Pooled> pooled =
        read_pooled(catalog, rows.subspan(first, std::min(batch_tracks, rows.size() - first)));
    lock.unlock();
    take(first, pooled);
  });
}

Embeddings embed_tracks(Catalog& catalog, const Model& model, std::span<const Row> rows) {
  Embeddings all{Matrix(rows.size(), model.dimensions()), std::vector<float>(rows.size())};
  read_in_batches(catalog, rows, [&](std::size_t first, std::span<const Pooled> batch) {
    all.place(first, model.embed(batch));
  });
  return all;
}

}  // namespace akin
