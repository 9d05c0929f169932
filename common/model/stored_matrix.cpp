#include "common/model/stored_matrix.h"

#include "common/dsp/half.h"
#include "common/dsp/statistics.h"

namespace akin {

Matrix as_stored(const Matrix& matrix) {
  return {to_float(to_half(matrix.values())), matrix.columns()};
}

void write_matrix(BlockWriter& writer, std::string_view name, const Matrix& matrix) {
  writer.add(name, to_half(matrix.values()));
}

Matrix read_matrix(const BlockReader& reader, std::string_view name, std::size_t columns) {
  const std::vector<Half> values = reader.array<Half>(name, columns);
  BlockReader::require(all_finite(values), name);
  return {to_float(values), columns};
}

}  // namespace akin
