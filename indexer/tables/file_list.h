#pragma once

#include <filesystem>
#include <vector>

#include "indexer/tables/metadata_table.h"

namespace akin {

/// One of `count` runs of consecutive rows, of nearly equal length, numbered from 0.
struct Shard {
  std::size_t index = 0;
  std::size_t count = 1;
};

struct FileList {
  std::vector<std::filesystem::path> paths;  ///< They need not exist.
  MetadataTable table;
};

/// Reads a shard of a metadata table, if `file` ends in .csv or .tsv, or else of a list with a path
/// on each line. Paths are relative to its folder. It looks at no other shard's files, but throws
/// `invalid_argument` for a fault anywhere in the table, so that all shards agree.
FileList read_file_list(const std::filesystem::path& file, Shard shard);

}  // namespace akin
