#include "common/search/named_model.h"

#include "common/catalog/derived.h"
#include "common/catalog/fingerprints.h"
#include "common/core/hash.h"

namespace akin {

NamedModel fit_model(Catalog& catalog) {
  const std::vector<Row> rows = sample_rows(catalog, Model::max_sample_size);
  const Bytes bytes = Model::fit(catalog.settings().kind, read_pooled(catalog, rows)).encode();
  // Decoded again, so that it rounds exactly as it will for those who read it from the catalogue.
  return {to_hex(hash_bytes(bytes)), Model::decode(bytes)};
}

std::optional<NamedModel> read_model(Catalog& catalog) {
  const std::optional<ModelRecord> record = read_model_record(catalog);
  if (!record) return std::nullopt;
  return NamedModel{record->id, Model::decode(read_model_bytes(catalog))};
}

}  // namespace akin
