#include "indexer/tables/file_list.h"

#include <unordered_map>

#include "common/core/mapped_file.h"
#include "common/core/text.h"
#include "indexer/scan/file_names.h"
#include "indexer/tables/listed_files.h"

namespace akin {
namespace {

namespace fs = std::filesystem;

template <typename Line>
void keep_shard(const fs::path& file, std::vector<Line>& lines, Shard shard) {
  if (lines.empty()) throw Error(Error::Kind::invalid_argument, file.string() + " lists no files");
  const std::size_t size = lines.size();
  lines.erase(lines.begin() + size * (shard.index + 1) / shard.count, lines.end());
  lines.erase(lines.begin(), lines.begin() + size * shard.index / shard.count);
  lines.shrink_to_fit();
}

/// By the text alone, since most of the files are other shards'.
void refuse_repeats(const CsvTable& csv, std::size_t path_column) {
  const std::optional<std::size_t> id_column = csv.column("id");
  std::unordered_map<std::string_view, const CsvRow*> by_path;
  std::unordered_map<std::string_view, const CsvRow*> by_id;
  for (const CsvRow& row : csv.rows) {
    const std::string& path = row.cells[path_column];
    if (path.empty()) continue;
    if (const CsvRow* first = by_path.emplace(path, &row).first->second; first != &row) {
      if (first->cells == row.cells) continue;
      throw repeated_file_error(csv, row.line, path, first->line);
    }
    if (!id_column || row.cells[*id_column].empty()) continue;
    const std::string& id = row.cells[*id_column];
    if (const CsvRow* first = by_id.emplace(id, &row).first->second; first != &row) {
      throw repeated_id_error(csv, row.line, id, first->line);
    }
  }
}

FileList read_table(const fs::path& file, Shard shard) {
  CsvTable csv = read_csv(file, "path");
  const std::size_t path_column = *csv.column("path");
  refuse_repeats(csv, path_column);
  keep_shard(file, csv.rows, shard);
  ListedFiles files(file.parent_path());
  FileList list;
  for (const CsvRow& row : csv.rows) {
    const std::string& path = row.cells[path_column];
    if (path.empty()) continue;
    const std::optional<FoundFile> found = files.find(path);
    list.paths.push_back(found ? fs::path(found->path) : file.parent_path() / path);
  }
  list.table = to_metadata_table(std::move(csv));
  return list;
}

FileList read_lines(const fs::path& file, Shard shard) {
  const std::string whole = read_whole_file(file);
  if (whole.find('\0') != std::string::npos) {
    throw Error(Error::Kind::invalid_argument,
                file.string() + " is not a list of paths, one a line, or is not saved as UTF-8");
  }
  std::vector<std::string_view> lines;
  for (std::string_view text = without_byte_order_mark(whole); !text.empty();) {
    if (const std::string_view line = trim(take_line(text)); !line.empty()) lines.push_back(line);
  }
  keep_shard(file, lines, shard);
  FileList list;
  for (const std::string_view line : lines) list.paths.push_back(file.parent_path() / line);
  return list;
}

}  // namespace

FileList read_file_list(const fs::path& file, Shard shard) {
  if (fs::exists(file) && !fs::is_regular_file(file)) {
    throw Error(Error::Kind::invalid_argument,
                file.string() + " is not a file: give one that lists the audio files or folders");
  }
  const std::string extension = extension_of(file.filename().native());
  const bool is_table = extension == ".csv" || extension == ".tsv";
  return is_table ? read_table(file, shard) : read_lines(file, shard);
}

}  // namespace akin
