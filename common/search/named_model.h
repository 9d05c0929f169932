#pragma once

#include <optional>
#include <string>

#include "common/catalog/catalog.h"
#include "common/model/model.h"

namespace akin {

/// A model with its `model_id`: the hash of its encoding.
struct NamedModel {
  std::string id;
  Model model;
};

/// Fits a model to the catalogue's fingerprints, and stores nothing.
NamedModel fit_model(Catalog& catalog);

/// The stored model, if there is one yet.
std::optional<NamedModel> read_model(Catalog& catalog);

}  // namespace akin
