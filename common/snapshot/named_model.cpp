#include "common/snapshot/named_model.h"

#include <algorithm>

#include "common/catalog/derived.h"
#include "common/catalog/fingerprints.h"
#include "common/catalog/learning.h"
#include "common/core/error.h"
#include "common/core/hash.h"
#include "common/model/emphasis.h"
#include "common/model/stored_matrix.h"
#include "common/snapshot/embedding.h"

namespace akin {
namespace {

NamedModel named(Model model) {
  Bytes bytes = model.encode();
  return {to_hex(hash_bytes(bytes)), std::move(model), std::move(bytes)};
}

}  // namespace

NamedModel fit_model(Catalog& catalog) {
  const std::vector<Row> rows = sample_rows(catalog, Model::max_sample_size);
  const Model model = Model::fit(catalog.settings().kind, read_pooled(catalog, rows));
  return with_learned(catalog, model, read_learned_emphasis(catalog));
}

std::optional<NamedModel> read_model(Catalog& catalog) {
  const std::optional<ModelRecord> record = read_model_record(catalog);
  if (!record) return std::nullopt;
  Bytes bytes = read_model_bytes(catalog);
  if (to_hex(hash_bytes(bytes)) != record->id) {
    throw Error(Error::Kind::corrupt, "the model is damaged: run `akin refit`");
  }
  return NamedModel{record->id, Model::decode(bytes), std::move(bytes)};
}

Bytes encode_learned(const Model& model, const Matrix& emphasis) {
  BlockWriter writer;
  writer.add("model", model.encode());
  write_matrix(writer, "emphasis", emphasis);
  return std::move(writer).finish();
}

NamedModel with_learned(Catalog& catalog, const Model& model, ByteView learned) {
  NamedModel plain = named(model.without_emphasis());
  if (learned.empty()) return plain;
  const std::vector<Row> sample = sample_rows(catalog, Model::max_sample_size);
  if (sample.empty()) return plain;

  const BlockReader reader(learned);
  const Model original = Model::decode(reader.bytes("model"));
  Matrix emphasis = read_matrix(reader, "emphasis", original.dimensions());
  const Matrix vectors = embed_tracks(catalog, plain.model, sample).vectors;
  if (!std::ranges::equal(plain.bytes, reader.bytes("model"))) {
    emphasis =
        translated_emphasis(emphasis, embed_tracks(catalog, original, sample).vectors, vectors);
  }
  return named(plain.model.with_emphasis(emphasis, vectors));
}

}  // namespace akin
