#include "common/catalog/files.h"

#include "common/catalog/database.h"

namespace akin {

std::unordered_map<std::string, KnownFile> read_known_files(Catalog& catalog) {
  std::unordered_map<std::string, KnownFile> files;
  Query rows = catalog.database().query(
      "SELECT path, size, modified_ns, skip_reason IS NOT NULL FROM files");
  while (rows.step()) {
    files.emplace(rows.text(0),
                  KnownFile{{rows.integer(1), rows.integer(2)}, rows.integer(3) != 0});
  }
  return files;
}

std::map<std::int64_t, SkippedFile> list_skipped_files(Catalog& catalog, std::int64_t after,
                                                       std::size_t limit) {
  std::map<std::int64_t, SkippedFile> files;
  Query rows = catalog.database().query(
      "SELECT file, path, skip_reason FROM files WHERE skip_reason IS NOT NULL AND file > ?"
      " ORDER BY file LIMIT ?",
      after, limit);
  while (rows.step()) files[rows.integer(0)] = {rows.text(1), rows.text(2)};
  return files;
}

std::size_t count_skipped_files(Catalog& catalog) {
  return *catalog.database().integer("SELECT count(*) FROM files WHERE skip_reason IS NOT NULL");
}

void record_file(Catalog& catalog, const std::filesystem::path& path, const FileStamp& stamp,
                 const std::string& skip_reason) {
  catalog.database().run(
      "INSERT INTO files (path, size, modified_ns, skip_reason) VALUES (?, ?, ?, nullif(?, ''))"
      " ON CONFLICT (path) DO UPDATE SET size = excluded.size,"
      " modified_ns = excluded.modified_ns, skip_reason = excluded.skip_reason",
      path, stamp.size, stamp.modified_ns, skip_reason);
}

void forget_file(Catalog& catalog, const std::filesystem::path& path) {
  catalog.database().run("DELETE FROM files WHERE path = ?", path);
}

}  // namespace akin
