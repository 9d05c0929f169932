#include "common/snapshot/facet_space.h"

#include <algorithm>
#include <utility>

#include "common/catalog/fingerprints.h"
#include "common/snapshot/embedding.h"

namespace akin {
namespace {

/// Plenty for so few components.
constexpr std::size_t sample_size = 2048;

}  // namespace

VectorTable FacetTables::table(SoundFacet facet) const {
  const std::size_t bytes = records.size() / sound_facets.size();
  return {records.subspan(std::to_underlying(facet) * bytes, bytes), FacetModel::dimensions};
}

FacetModel fit_facet_model(Catalog& catalog) {
  return FacetModel::fit(read_pooled(catalog, sample_rows(catalog, sample_size)));
}

Bytes embed_facets(Catalog& catalog, std::span<const Row> rows, const FacetTables& known) {
  const std::size_t stride = VectorTable::record_bytes(FacetModel::dimensions);
  Bytes records(sound_facets.size() * rows.size() * stride);
  const auto place = [&](SoundFacet facet, std::size_t first, const Bytes& some) {
    std::ranges::copy(some,
                      records.begin() + (std::to_underlying(facet) * rows.size() + first) * stride);
  };
  std::span<const Row> unknown;
  for (const SoundFacet facet : sound_facets) {
    unknown = rows;
    place(facet, 0, known.table(facet).take_known(unknown));
  }
  read_in_batches(catalog, unknown, [&](std::size_t first, std::span<const Pooled> batch) {
    for (const SoundFacet facet : sound_facets) {
      place(facet, rows.size() - unknown.size() + first,
            VectorTable::encode(unknown.subspan(first, batch.size()),
                                known.model.embed(facet, batch)));
    }
  });
  return records;
}

float FacetSpace::score(float affinity) const {
  return recipe_of(FingerprintKind::standard).score(affinity);
}

}  // namespace akin
