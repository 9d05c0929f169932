#include "common/catalog/scan_memory.h"

#include "common/catalog/database.h"
#include "common/catalog/track_writes.h"

namespace akin {
namespace {

std::set<std::string> to_set(Query&& rows) {
  std::set<std::string> values;
  while (rows.step()) values.insert(rows.text(0));
  return values;
}

void leave_out(Catalog& catalog, Row row) {
  catalog.database().run(
      "INSERT OR IGNORE INTO removals SELECT file, part, start_seconds FROM tracks"
      " WHERE row = ? AND file NOTNULL",
      row);
}

}  // namespace

std::vector<KnownEntry> list_known_entries(Catalog& catalog, FileNumber file) {
  std::vector<KnownEntry> entries;
  Query rows = catalog.database().query(
      "SELECT part, start_seconds, row FROM tracks WHERE file = ?1"
      " UNION ALL SELECT part, start_seconds, 0 FROM removals WHERE file = ?1 ORDER BY row DESC",
      file);
  while (rows.step()) {
    entries.push_back({static_cast<int>(rows.integer(0)), rows.real(1), rows.integer(2)});
  }
  return entries;
}

void displace(Catalog& catalog, Row row) {
  leave_out(catalog, row);
  catalog.database().run(
      "INSERT OR REPLACE INTO displaced_files SELECT file, id FROM tracks WHERE row = ? AND file "
      "NOTNULL",
      row);
}

std::map<FileNumber, std::string> list_displaced_files(Catalog& catalog) {
  std::map<FileNumber, std::string> ids;
  Query rows = catalog.database().query("SELECT file, id FROM displaced_files");
  while (rows.step()) ids.emplace(rows.integer(0), rows.text(1));
  return ids;
}

void withdraw_track(Catalog& catalog, Row row) {
  leave_out(catalog, row);
  remove_track(catalog, row);
}

std::map<FileNumber, std::size_t> count_removals(Catalog& catalog) {
  std::map<FileNumber, std::size_t> counts;
  Query rows = catalog.database().query("SELECT file, count(*) FROM removals GROUP BY file");
  while (rows.step()) counts.emplace(rows.integer(0), rows.integer(1));
  return counts;
}

bool has_removals(Catalog& catalog, FileNumber file) {
  return catalog.database().integer("SELECT 1 FROM removals WHERE file = ?", file).has_value();
}

void add_removal(Catalog& catalog, FileNumber file, const KnownEntry& entry) {
  catalog.database().run("INSERT OR IGNORE INTO removals VALUES (?, ?, ?)", file, entry.cue_number,
                         entry.start_seconds);
}

void forget_removal(Catalog& catalog, FileNumber file, const KnownEntry& entry) {
  catalog.database().run("DELETE FROM removals WHERE file = ? AND part = ? AND start_seconds = ?",
                         file, entry.cue_number, entry.start_seconds);
}

void copy_removals(Catalog& catalog, FileNumber from, FileNumber to) {
  catalog.database().run(
      "INSERT OR IGNORE INTO removals SELECT ?, part, start_seconds FROM removals WHERE file = ?",
      to, from);
}

void clear_removals(Catalog& catalog, FileNumber file) {
  catalog.database().run("DELETE FROM removals WHERE file = ?", file);
  catalog.database().run("DELETE FROM displaced_files WHERE file = ?", file);
}

std::set<std::string> read_exclusions(Catalog& catalog) {
  return to_set(catalog.database().query("SELECT glob FROM exclusions"));
}

void write_exclusions(Catalog& catalog, const std::set<std::string>& globs) {
  catalog.database().run("DELETE FROM exclusions");
  for (const std::filesystem::path glob : globs) {
    catalog.database().run("INSERT INTO exclusions VALUES (?)", glob);
  }
}

std::set<std::string> read_mount_points(Catalog& catalog) {
  return to_set(catalog.database().query("SELECT path FROM mount_points"));
}

void add_mount_point(Catalog& catalog, const std::filesystem::path& folder) {
  catalog.database().run("INSERT OR IGNORE INTO mount_points VALUES (?)", folder);
}

std::set<FileNumber> list_missing_files(Catalog& catalog) {
  return {std::from_range, catalog.database().integers("SELECT file FROM missing_files")};
}

void set_missing(Catalog& catalog, FileNumber file, bool is_missing) {
  catalog.database().run(
      is_missing ? "INSERT OR IGNORE INTO missing_files SELECT file FROM files WHERE file = ?"
                 : "DELETE FROM missing_files WHERE file = ?",
      file);
}

std::vector<Row> list_missing_tracks(Catalog& catalog) {
  return catalog.database().integers(
      "SELECT row FROM missing_files CROSS JOIN tracks USING (file) ORDER BY row");
}

}  // namespace akin
