#pragma once

#include <filesystem>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "common/audio/audio_info.h"
#include "indexer/scan/scan.h"
#include "indexer/tables/csv.h"

namespace akin {

/// What the caller says about one file.
struct Overrides {
  std::size_t line = 0;
  std::string id;  ///< Empty if none is given.
  Tags values;     ///< One for each column; an empty one withdraws what was given before.
};

struct MetadataTable {
  std::map<FileIdentity, Overrides> by_file;
  std::vector<std::size_t> lines_without_file;  ///< Of a table of paths. FMA's lists every subset.

  /// Null if the table does not name the file.
  const Overrides* find(const FileIdentity& file) const;
};

/// Reads a table with a `path` column, whose paths are relative to the table's own folder, or the
/// Free Music Archive's tracks.csv, whose files are looked for among those `scanned`. Throws
/// `invalid_argument`, with the line, if it gives one id to two files or describes one file twice.
MetadataTable read_metadata_table(const std::filesystem::path& file,
                                  std::span<const FoundFile> scanned = {});

/// The same, for a table with a `path` column that has been read.
MetadataTable to_metadata_table(CsvTable csv);

Error repeated_file_error(const CsvTable& csv, std::size_t line, const std::string& path,
                          std::size_t first_line);
Error repeated_id_error(const CsvTable& csv, std::size_t line, const std::string& id,
                        std::size_t first_line);

}  // namespace akin
