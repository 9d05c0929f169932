#include "indexer/tables/pairs_table.h"

#include <format>

#include "common/catalog/tracks.h"
#include "common/core/text.h"
#include "indexer/tables/csv.h"
#include "indexer/tables/listed_files.h"

namespace akin {
namespace {

std::vector<Row> tracks_named(Catalog& catalog, const std::filesystem::path& folder,
                              ListedFiles& files, const std::string& name) {
  if (const std::optional<Row> row = find_by_id(catalog, name)) return {*row};
  const std::optional<FoundFile> listed = files.find(name);
  for (const std::filesystem::path& path :
       {listed ? std::filesystem::path(listed->path) : folder / name,
        std::filesystem::path(name)}) {
    std::error_code unusable;
    if (name.empty() || !std::filesystem::status_known(std::filesystem::status(path, unusable)))
      continue;
    std::vector<Row> rows = find_by_path(catalog, stored_path(path), 0, 2);
    if (!rows.empty()) return rows;
  }
  return find_uploads_by_path(catalog, name);
}

bool to_verdict(const CsvTable& table, const CsvRow& row) {
  const std::string& cell = row.cells[*table.column("similar")];
  const std::string value = ascii_lower(cell);
  if (value == "1" || value == "1.0" || value == "true" || value == "yes") return true;
  if (value == "0" || value == "0.0" || value == "false" || value == "no") return false;
  throw table.error_at(
      row.line,
      std::format("similar is '{:.40}': write 1 or 0, true or false, or yes or no", cell));
}

}  // namespace

std::vector<Judgement> read_pairs_table(Catalog& catalog, const std::filesystem::path& file) {
  const CsvTable table = read_csv(file, "similar");
  if (!table.column("a") || !table.column("b")) {
    throw table.error_at(1, "the columns must include a, b and similar");
  }
  ListedFiles files(file.parent_path());
  const auto track_in = [&](const CsvRow& row, std::string_view column) {
    const std::string& name = row.cells[*table.column(column)];
    const std::vector<Row> rows = tracks_named(catalog, file.parent_path(), files, name);
    if (rows.size() == 1) return rows.front();
    const std::string problem =
        rows.empty()
            ? std::format("no track has the id or path '{:.200}': `akin tracks` lists them", name)
            : std::format("several tracks have the path '{:.200}': use an id", name);
    throw Error(Error::Kind::not_found, table.error_at(row.line, problem).what());
  };
  std::vector<Judgement> pairs;
  for (const CsvRow& row : table.rows) {
    pairs.push_back({track_in(row, "a"), track_in(row, "b"), to_verdict(table, row)});
  }
  return pairs;
}

}  // namespace akin
