#pragma once

#include <filesystem>

#include "common/catalog/catalog.h"

namespace akin {

/// Copies one revision of a catalogue, with its model and index files, into `folder`, which is made
/// if need be and may be on a network. Readers and writers carry on. The folder holds a catalogue
/// only once all of it is on disk. Returns the number of tracks. Throws `conflict` if the folder
/// has a catalogue already, and `corrupt` if this one is damaged. A failure leaves nothing behind.
std::size_t back_up(Catalog& catalog, const std::filesystem::path& folder);

}  // namespace akin
