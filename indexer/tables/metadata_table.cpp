#include "indexer/tables/metadata_table.h"

#include <algorithm>
#include <format>
#include <unordered_map>
#include "common/catalog/overrides_limit.h"
#include "indexer/tables/listed_files.h"

namespace akin {
namespace {

Overrides to_overrides(const CsvTable& csv, CsvRow& row) {
  Overrides overrides{.line = row.line};
  for (std::size_t i = 0; i < csv.columns.size(); ++i) {
    const std::string& name = csv.columns[i];
    if (name == "id") {
      overrides.id = std::move(row.cells[i]);
    } else if (name != "path" && !name.empty()) {
      overrides.values.emplace(name, std::move(row.cells[i]));
    }
  }
  if (const auto excess = find_excess(overrides.id, overrides.values))
    throw csv.error_at(row.line, *excess);
  return overrides;
}

class TableBuilder {
 public:
  explicit TableBuilder(const CsvTable& csv) : csv_(csv) {}

  void add(const FileIdentity& file, const std::string& path, Overrides overrides) {
    if (const Overrides* earlier = table.find(file)) {
      if (earlier->id == overrides.id && earlier->values == overrides.values) return;
      throw repeated_file_error(csv_, overrides.line, path, earlier->line);
    }
    if (!overrides.id.empty() && !id_lines_.emplace(overrides.id, overrides.line).second) {
      throw repeated_id_error(csv_, overrides.line, overrides.id, id_lines_[overrides.id]);
    }
    table.by_file.emplace(file, std::move(overrides));
  }

  MetadataTable table;

 private:
  const CsvTable& csv_;
  std::unordered_map<std::string, std::size_t> id_lines_;
};

/// FMA keeps track 2 in 000/000002.mp3. Any folder and extension will do.
MetadataTable from_fma(CsvTable csv, std::span<const FoundFile> scanned) {
  csv.columns = {"id", "title", "artist", "album", "genre"};
  std::unordered_multimap<std::string, const FoundFile*> by_stem;
  for (const FoundFile& file : scanned) {
    by_stem.emplace(std::filesystem::path(file.path).stem(), &file);
  }
  TableBuilder builder(csv);
  for (CsvRow& row : csv.rows) {
    std::string& id = row.cells[0];
    if (id.empty() || id.find_first_not_of("0123456789") != std::string::npos) {
      throw csv.error_at(row.line, std::format("the track_id '{:.40}' is not a number", id));
    }
    id.erase(0, std::min(id.find_first_not_of('0'), id.size() - 1));
    const auto [first, end] = by_stem.equal_range(std::format("{:0>6}", id));
    if (first == end) continue;
    if (const auto second = std::next(first); second != end) {
      throw csv.error_at(row.line, std::format("track {} could be {} or {}: index only one of them",
                                               id, first->second->path, second->second->path));
    }
    builder.add(first->second->identity, first->second->path, to_overrides(csv, row));
  }
  return std::move(builder.table);
}

}  // namespace

const Overrides* MetadataTable::find(const FileIdentity& file) const {
  const auto found = by_file.find(file);
  return found == by_file.end() ? nullptr : &found->second;
}

MetadataTable read_metadata_table(const std::filesystem::path& file,
                                  std::span<const FoundFile> scanned) {
  std::optional<CsvTable> fma = read_grouped_csv(
      file, "track_id", {"track/title", "artist/name", "album/title", "track/genre_top"});
  return fma ? from_fma(std::move(*fma), scanned) : to_metadata_table(read_csv(file, "path"));
}

MetadataTable to_metadata_table(CsvTable csv) {
  const std::size_t path_column = *csv.column("path");
  ListedFiles files(csv.file.parent_path());
  TableBuilder builder(csv);
  for (CsvRow& row : csv.rows) {
    const std::string& path = row.cells[path_column];
    if (const std::optional<FoundFile> found = files.find(path)) {
      builder.add(found->identity, path, to_overrides(csv, row));
    } else {
      builder.table.lines_without_file.push_back(row.line);
    }
  }
  return std::move(builder.table);
}

Error repeated_file_error(const CsvTable& csv, std::size_t line, const std::string& path,
                          std::size_t first_line) {
  return csv.error_at(
      line, std::format("the file '{}' is also on line {}, with other values", path, first_line));
}

Error repeated_id_error(const CsvTable& csv, std::size_t line, const std::string& id,
                        std::size_t first_line) {
  return csv.error_at(line, std::format("the id '{}' is also on line {}", id, first_line));
}

}  // namespace akin
