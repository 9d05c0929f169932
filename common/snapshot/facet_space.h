#pragma once

#include <span>

#include "common/model/facet_model.h"
#include "common/snapshot/space.h"

namespace akin {

/// The facets of some tracks: a model, and a `VectorTable` for each facet, laid end to end.
struct FacetTables {
  FacetModel model;
  ByteView records;

  VectorTable table(SoundFacet facet) const;
};

FacetModel fit_facet_model(Catalog& catalog);

/// The `FacetTables::records` of `rows`, which have the pooled output. What it can is copied from
/// `known`, whose model is used.
Bytes embed_facets(Catalog& catalog, std::span<const Row> rows, const FacetTables& known);

/// One facet of a revision's tracks. Its arguments must outlive it.
class FacetSpace final : public Space {
 public:
  FacetSpace(SoundFacet facet, const FacetTables& base, const FacetTables& delta,
             std::span<const Row> removed)
      : facet_(facet), base_(&base), delta_(&delta), removed_(removed) {}

  float score(float affinity) const override;

 private:
  Embeddings embed(const Pooled& pooled) const override {
    return delta_->model.embed(facet_, {&pooled, 1});
  }
  VectorTable base_table() const override { return base_->table(facet_); }
  VectorTable delta_table() const override { return delta_->table(facet_); }
  std::span<const Row> removed() const override { return removed_; }

  SoundFacet facet_;
  const FacetTables* base_;
  const FacetTables* delta_;
  std::span<const Row> removed_;
};

}  // namespace akin
