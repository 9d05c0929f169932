#pragma once

#include <functional>

#include "common/catalog/derived.h"
#include "common/snapshot/named_model.h"

// Replacing a catalogue's base. Readers and writers carry on meanwhile.

namespace akin {

/// Builds index files with the model that `choose_model` gives inside a `ReadTransaction`, then
/// publishes them in one commit, with whatever `write_rest` writes. That is given the
/// model, and the record that it would have if it were newly fitted. Needs the upkeep lock.
void publish_base(Catalog& catalog, const std::function<NamedModel()>& choose_model,
                  const std::function<void(const NamedModel&, const ModelRecord&)>& write_rest);

/// The same with the stored model, which must exist.
void compact(Catalog& catalog);

enum class Repair { not_needed, rebuilt };

/// Rebuilds the index files if they are missing or damaged. It waits for the upkeep lock.
Repair repair_base(Catalog& catalog);

}  // namespace akin
