#pragma once

#include <iosfwd>
#include <span>
#include <string>

#include "common/catalog/catalog.h"
#include "common/index/landmark_index.h"

namespace akin {

/// Indexes the stored peaks of `rows`, on all cores. A hit's `track` is a row. `previous` is null,
/// or an earlier index of the same catalogue.
void write_landmark_index(std::ostream& file, Catalog& catalog, std::span<const Row> rows,
                          const LandmarkIndex* previous);

/// The same, in memory.
class DeltaLandmarks {
 public:
  DeltaLandmarks(Catalog& catalog, std::span<const Row> rows);

  LandmarkIndex index() const { return LandmarkIndex(std::as_bytes(std::span(file_))); }

 private:
  std::string file_;
};

}  // namespace akin
