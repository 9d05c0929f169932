#pragma once

#include <optional>
#include <string>

#include "common/catalog/catalog.h"
#include "common/model/model.h"

namespace akin {

/// A model with its encoding, and its `model_id`: the hash of that.
struct NamedModel {
  std::string id;
  Model model;
  Bytes bytes;
};

/// Fits a model to the catalogue's fingerprints, with what the catalogue has learned, and stores
/// nothing.
NamedModel fit_model(Catalog& catalog);

/// The stored model, if there is one yet. Throws `corrupt` unless it has the hash that names it.
std::optional<NamedModel> read_model(Catalog& catalog);

/// An emphasis on the vectors of `model`, in a form that can be carried to any later model. It
/// holds `model` itself, so it needs neither the labels nor the tracks that it was learned from.
Bytes encode_learned(const Model& model, const Matrix& emphasis);

/// `model` with `learned` in place of any emphasis of its own. Empty bytes stand for none.
NamedModel with_learned(Catalog& catalog, const Model& model, ByteView learned);

}  // namespace akin
