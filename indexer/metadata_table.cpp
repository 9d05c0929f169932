#include "indexer/metadata_table.h"

#include <fmt/core.h>

#include <algorithm>
#include <unordered_map>

#include "indexer/csv.h"

namespace akin {
namespace {

std::optional<FoundFile> find_listed_file(const std::filesystem::path& folder, std::string path) {
  if (std::optional<FoundFile> file = find_file(folder / path)) return file;
  std::ranges::replace(path, '\\', '/');  // As written on Windows.
  return find_file(folder / path);
}

Given to_given(const CsvTable& csv, CsvRow& row) {
  Given given{.line = row.line};
  for (std::size_t i = 0; i < csv.columns.size(); ++i) {
    const std::string& name = csv.columns[i];
    if (name == "id") {
      given.id = std::move(row.cells[i]);
    } else if (name != "path" && !name.empty()) {
      given.values.emplace(name, std::move(row.cells[i]));
    }
  }
  return given;
}

}  // namespace

const Given* MetadataTable::find(const FileIdentity& file) const {
  const auto found = by_file.find(file);
  return found == by_file.end() ? nullptr : &found->second;
}

MetadataTable read_metadata_table(const std::filesystem::path& file) {
  CsvTable csv = read_csv(file, "path");
  const std::size_t path_column = *csv.column("path");
  MetadataTable table;
  std::unordered_map<std::string, std::size_t> id_lines;
  for (CsvRow& row : csv.rows) {
    const std::string& path = row.cells[path_column];
    const std::optional<FoundFile> found = find_listed_file(file.parent_path(), path);
    if (!found) {
      ++table.rows_without_file;
      continue;
    }
    Given given = to_given(csv, row);
    if (const Given* earlier = table.find(found->identity)) {
      if (earlier->id == given.id && earlier->values == given.values) continue;
      throw csv.error_at(
          row.line,
          fmt::format("the file '{}' is also on line {}, with other values", path, earlier->line));
    }
    if (!given.id.empty() && !id_lines.emplace(given.id, row.line).second) {
      throw csv.error_at(
          row.line, fmt::format("the id '{}' is also on line {}", given.id, id_lines[given.id]));
    }
    table.by_file.emplace(found->identity, std::move(given));
  }
  return table;
}

}  // namespace akin
