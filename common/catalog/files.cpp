#include "common/catalog/files.h"

#include "common/catalog/database.h"
#include "common/catalog/fingerprints.h"

namespace akin {
namespace {

namespace fs = std::filesystem;

#define AKIN_SELECT_FILES                                                                    \
  "SELECT file, path, size, modified_ns, sheet_hash, content_hash, skip_reason IS NOT NULL," \
  " replaced, lyrics_hash FROM files "

// For a path, the same with a slash after it, and `beyond` it.
#define AKIN_AT_OR_UNDER "path >= ?1 AND path < ?3 AND (path = ?1 OR path > ?2)"

/// What sorts just after everything under `folder`.
fs::path beyond(const fs::path& folder) {
  std::string bound = folder / "";
  ++bound.back();
  return bound;
}

std::vector<KnownFile> to_files(Query&& rows) {
  std::vector<KnownFile> files;
  while (rows.step()) {
    files.push_back({.number = rows.integer(0),
                     .path = rows.text(1),
                     .stamp = {rows.integer(2), rows.integer(3), std::uint64_t(rows.integer(4)),
                               std::uint64_t(rows.integer(8))},
                     .content_hash = std::uint64_t(rows.integer(5)),
                     .skipped = rows.integer(6) != 0,
                     .replaced = rows.integer(7) != 0});
  }
  return files;
}

std::optional<KnownFile> first_of(std::vector<KnownFile> files) {
  return files.empty() ? std::nullopt : std::optional(std::move(files.front()));
}

}  // namespace

std::optional<KnownFile> find_known_file(Catalog& catalog, const fs::path& path) {
  return first_of(to_files(
      catalog.database().query(AKIN_SELECT_FILES "WHERE path = ? AND replaced = 0", path)));
}

std::optional<KnownFile> find_last_replaced(Catalog& catalog, const fs::path& path) {
  return first_of(to_files(catalog.database().query(
      AKIN_SELECT_FILES "WHERE path = ? AND replaced > 0 ORDER BY replaced DESC LIMIT 1", path)));
}

std::optional<KnownFile> read_known_file(Catalog& catalog, FileNumber file) {
  return first_of(to_files(catalog.database().query(AKIN_SELECT_FILES "WHERE file = ?", file)));
}

std::vector<KnownFile> list_known_files(Catalog& catalog, const fs::path& path) {
  return to_files(catalog.database().query(
      AKIN_SELECT_FILES "WHERE " AKIN_AT_OR_UNDER " ORDER BY path", path, path / "", beyond(path)));
}

std::vector<KnownFile> find_by_head(Catalog& catalog, std::uint64_t head_hash, std::size_t limit) {
  return to_files(
      catalog.database().query(AKIN_SELECT_FILES "WHERE head_hash = ? LIMIT ?", head_hash, limit));
}

std::vector<KnownFile> find_by_content(Catalog& catalog, const FileContent& content) {
  return to_files(catalog.database().query(AKIN_SELECT_FILES
                                           "WHERE head_hash = ? AND content_hash = ?",
                                           content.head_hash, content.hash));
}

bool has_known_files(Catalog& catalog) {
  return catalog.database().integer("SELECT 1 FROM files LIMIT 1").has_value();
}

std::map<FileNumber, SkippedFile> list_skipped_files(Catalog& catalog, FileNumber after,
                                                     std::size_t limit) {
  std::map<FileNumber, SkippedFile> files;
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

std::set<FileNumber> list_damaged_files(Catalog& catalog) {
  const auto files = catalog.database().integers("SELECT file FROM tracks WHERE damaged");
  return {files.begin(), files.end()};
}

std::set<FileNumber> list_cut_files(Catalog& catalog) {
  return {std::from_range, catalog.database().integers("SELECT file FROM tracks WHERE part > 0")};
}

std::set<FileNumber> list_files_to_top_up(Catalog& catalog) {
  std::set<FileNumber> files;
  for (const Output* output : outputs_for(catalog.settings())) {
    if (count_lacking(catalog, *output) == 0) continue;
    for (Query rows = catalog.database().query("SELECT row, file FROM tracks WHERE file NOTNULL");
         rows.step();) {
      if (!has_output(catalog, rows.integer(0), *output)) files.insert(rows.integer(1));
    }
  }
  return files;
}

std::vector<Row> find_by_path(Catalog& catalog, const fs::path& path, Row after,
                              std::size_t limit) {
  return catalog.database().integers(
      "SELECT row FROM files CROSS JOIN tracks USING (file) WHERE " AKIN_AT_OR_UNDER
      " AND row > ?4 UNION ALL SELECT row FROM tracks INDEXED BY tracks_by_path_label"
      " WHERE path_label != '' AND path_label >= ?6 AND path_label < ?8"
      " AND (path_label = ?6 OR path_label > ?7) AND row > ?4 ORDER BY row LIMIT ?5",
      path, path / "", beyond(path), after, limit, path.native(), (path / "").native(),
      beyond(path).native());
}

std::map<int, Row> list_tracks_of(Catalog& catalog, FileNumber file) {
  std::map<int, Row> tracks;
  Query rows = catalog.database().query("SELECT part, row FROM tracks WHERE file = ?", file);
  while (rows.step()) tracks.emplace(rows.integer(0), rows.integer(1));
  return tracks;
}

FileNumber add_file(Catalog& catalog, const fs::path& path, const FileStamp& stamp,
                    const FileContent& content, const std::string& skip_reason) {
  catalog.database().run(
      "INSERT INTO files (path, size, modified_ns, sheet_hash, content_hash, head_hash,"
      " skip_reason, lyrics_hash) VALUES (?, ?, ?, ?, ?, ?, nullif(?, ''), ?)",
      path, stamp.size, stamp.modified_ns, stamp.sheet_hash, content.hash, content.head_hash,
      skip_reason, stamp.tags_hash);
  return *catalog.database().integer("SELECT last_insert_rowid()");
}

void update_file(Catalog& catalog, FileNumber file, const fs::path& path, const FileStamp& stamp) {
  catalog.database().run(
      "UPDATE files SET path = ?, size = ?, modified_ns = ?, sheet_hash = ?, lyrics_hash = ?,"
      " replaced = 0 WHERE file = ?",
      path, stamp.size, stamp.modified_ns, stamp.sheet_hash, stamp.tags_hash, file);
}

void mark_replaced(Catalog& catalog, FileNumber file) {
  catalog.database().run(
      "UPDATE files SET replaced ="
      " (SELECT max(replaced) + 1 FROM files f WHERE f.path = files.path) WHERE file = ?",
      file);
  catalog.database().run(
      "DELETE FROM files WHERE file = ?1 AND NOT EXISTS (SELECT 1 FROM tracks WHERE file = ?1)"
      " AND NOT EXISTS (SELECT 1 FROM removals WHERE file = ?1)",
      file);
}

void forget_content(Catalog& catalog, FileNumber file) {
  catalog.database().run("UPDATE files SET content_hash = 0, head_hash = 0 WHERE file = ?", file);
}

void forget_file(Catalog& catalog, FileNumber file) {
  catalog.database().run("DELETE FROM tracks WHERE file = ?", file);
  catalog.database().run("DELETE FROM files WHERE file = ?", file);
}

}  // namespace akin
