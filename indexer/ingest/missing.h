#pragma once

#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "indexer/scan/scan.h"

// Tracks whose audio is no longer where a scan looked.

namespace akin {

struct MissingFile {
  KnownFile record;
  std::size_t tracks = 0;
};

/// Those of `candidates` whose file is certainly gone, or whose path holds something else. A file
/// of one of the `unread_sizes` could not be read, and may be where one of them went.
std::vector<MissingFile> find_missing(Catalog& catalog, std::span<const FileNumber> candidates,
                                      const std::set<std::int64_t>& unread_sizes);

/// A folder that looks like a drive which is not mounted, and that held some of the `missing`: it
/// was a mount point and is none now, or a root with no audio left, or has lost all its folders.
std::optional<std::string> find_unmounted_folder(Catalog& catalog, const Scan& scan,
                                                 std::span<const MissingFile> missing);

/// Deletes the records with their tracks, in short transactions.
void forget_missing(Catalog& catalog, std::span<const MissingFile> missing);

/// Notes that `missing` have gone, so that they are not recommended, and that any which were noted
/// earlier and are there again have come back.
void note_missing(Catalog& catalog, std::span<const MissingFile> missing);

}  // namespace akin
