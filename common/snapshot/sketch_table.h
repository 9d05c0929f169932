#pragma once

#include <cstdint>
#include <ostream>
#include <span>

#include "common/catalog/catalog.h"
#include "common/snapshot/vector_table.h"

namespace akin {

/// A view of the beat sketches of the tracks in a `VectorTable`, by position. The file holds the
/// sketches end to end, and then where each starts and where the last ends, in 64 bits each.
class SketchTable {
 public:
  /// Both must outlive the table. Throws `corrupt`.
  SketchTable(ByteView file, const VectorTable& vectors);

  /// Nothing if the table lacks the track. Throws `corrupt`.
  std::optional<ByteView> find(Row row) const;

 private:
  const VectorTable* vectors_;
  ByteView sketches_;
  ByteView starts_;
};

/// For `rows`, which are those of a `VectorTable`. What it can is copied from `previous`, or null.
void write_sketches(std::ostream& file, Catalog& catalog, std::span<const Row> rows,
                    const SketchTable* previous);

}  // namespace akin
