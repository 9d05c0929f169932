#pragma once

#include <optional>
#include <span>
#include <vector>

#include "common/catalog/scan_memory.h"

namespace akin {

/// For each of the `entries` into which a file is now cut, the `known` one that it follows, if any:
/// the one with its start, so that a new entry in a cue sheet shifts no track, or else the one with
/// its number, so that a corrected time loses nothing. A file that was withdrawn whole stays out
/// however it is cut.
std::vector<std::optional<KnownEntry>> find_predecessors(std::span<const KnownEntry> entries,
                                                         std::span<const KnownEntry> known);

}  // namespace akin
