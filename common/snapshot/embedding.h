#pragma once

#include <functional>
#include <span>

#include "common/catalog/catalog.h"
#include "common/model/model.h"

namespace akin {

/// Reads the pooled fingerprints of `rows` on all cores. `take` gets each batch, with the place in
/// `rows` of its first track, and may be called on several threads at once.
void read_in_batches(
    Catalog& catalog, std::span<const Row> rows,
    const std::function<void(std::size_t first, std::span<const Pooled> batch)>& take);

/// Embeds the stored fingerprints of `rows`, on all cores.
Embeddings embed_tracks(Catalog& catalog, const Model& model, std::span<const Row> rows);

}  // namespace akin
