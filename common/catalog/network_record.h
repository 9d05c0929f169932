#pragma once

#include <cstddef>
#include <filesystem>

#include "common/catalog/catalog.h"
#include "common/core/staged_file.h"

// What a catalogue keeps of its pretrained network. `Catalog::settings` has the network itself.

namespace akin {

/// Gives the catalogue `network` and a copy of its `weights`, in a transaction of its own. If it
/// has that network already, only damaged weights are replaced. Throws `conflict` if it has
/// another.
void adopt_network(Catalog& catalog, const PretrainedNetwork& network, ByteView weights);

/// Writes `weights` into a catalogue's folder, for the caller to publish.
StagedFile stage_weights(const std::filesystem::path& folder, ByteView weights);

/// False if the catalogue has a network, and its weights are missing or damaged.
bool are_weights_intact(Catalog& catalog);

/// How many tracks had the network's output when the model was fitted.
std::size_t count_fitted_with_network(Catalog& catalog);
void set_fitted_with_network(Catalog& catalog, std::size_t tracks);

}  // namespace akin
