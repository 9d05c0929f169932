#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "common/core/error.h"

namespace akin {

struct CsvRow {
  std::size_t line = 0;  ///< Where it starts in the file, from 1.
  std::vector<std::string> cells;
};

/// A table that a person made, in an editor or a spreadsheet.
struct CsvTable {
  std::filesystem::path file;
  std::vector<std::string> columns;  ///< Lower-case, with `_` for spaces. Unnamed ones are empty.
  std::vector<CsvRow> rows;          ///< None is empty, and each has a trimmed cell per column.

  std::optional<std::size_t> column(std::string_view name) const;

  /// An `invalid_argument` that names the file and the line.
  Error error_at(std::size_t line, const std::string& problem) const;
};

/// Reads UTF-8 text separated by commas, semicolons or tabs. The header is the first row that has
/// `key_column`; a title above it is passed over. Throws `invalid_argument` for anything that could
/// be read in two ways.
CsvTable read_csv(const std::filesystem::path& file, std::string_view key_column);

/// Reads the same kind of text with three header rows, as pandas writes them: groups, fields, then
/// `key_column` first. The table has that column, then those `wanted`, each named "group/field".
/// Returns nothing if the file has no such header.
std::optional<CsvTable> read_grouped_csv(const std::filesystem::path& file,
                                         std::string_view key_column,
                                         const std::vector<std::string>& wanted);

}  // namespace akin
