#include "common/catalog/checksums.h"

#include <optional>
#include <utility>

#include "common/catalog/database.h"
#include "common/core/hash.h"

namespace akin {
namespace {

/// For a table whose rows each belong to one track, the column that says which.
std::optional<int> track_column(std::string_view table) {
  if (table == "labels") return 2;
  const bool is_first = table == "tracks" || table == "metadata" || table == "words_content" ||
                        table.ends_with("_fingerprints");
  return is_first ? std::optional(0) : std::nullopt;
}

void add_table(Database& database, const std::string& table, Checksums& sums) {
  database.scan_rows(table, std::bind_front(&Checksums::toggle, &sums));
}

std::uint64_t compute_checksum(Database& database, const std::string& table) {
  Checksums sums;
  add_table(database, table, sums);
  return sums.by_table[table];
}

Checksums compute_checksums(Database& database) {
  std::vector<std::string> tables;
  // A virtual table has no page: its rows are in ordinary tables. SQLite's own are not watched.
  for (Query rows = database.query("SELECT name FROM main.sqlite_schema WHERE type = 'table' AND "
                                   "rootpage > 0 AND name NOT GLOB 'sqlite_*'");
       rows.step();) {
    tables.push_back(rows.text(0));
  }
  Checksums sums;
  for (const std::string& table : tables) add_table(database, table, sums);
  return sums;
}

/// XORs `changes` into what is stored. A track that has gone takes its checksum with it.
void store(Database& database, const Checksums& changes) {
#define AKIN_XOR_ON_CONFLICT \
  " ON CONFLICT DO UPDATE SET checksum = (checksum | ?2) & ~(checksum & ?2)"
  for (const auto& [row, change] : changes.by_track) {
    if (!database.integer("SELECT 1 FROM tracks WHERE row = ?", row)) continue;
    database.run("INSERT INTO track_checksums VALUES (?1, ?2)" AKIN_XOR_ON_CONFLICT, row, change);
  }
  for (const auto& [table, change] : changes.by_table) {
    database.run("INSERT INTO table_checksums VALUES (?1, ?2)" AKIN_XOR_ON_CONFLICT, table, change);
  }
}

Checksums take_changes(Catalog& catalog) {
  // A savepoint makes the index of words write out what it has buffered.
  catalog.database().run("SAVEPOINT words");
  catalog.database().run("RELEASE words");
  return std::exchange(catalog.checksum_changes(), {});
}

template <typename Map>
auto keys_not_zero(const Map& map) {
  std::vector<typename Map::key_type> keys;
  for (const auto& [key, value] : map) {
    if (value != 0) keys.push_back(key);
  }
  return keys;
}

}  // namespace

void Checksums::toggle(std::string_view table, const StoredRow& row) {
  if (table.ends_with("_checksums")) return;
  const std::optional<int> column = track_column(table);
  std::uint64_t& sum = column ? by_track[row.integer(*column)] : by_table[std::string(table)];
  sum ^= row.hash(hash_bytes(std::as_bytes(std::span(table))));
}

void store_checksum_changes(Catalog& catalog) { store(catalog.database(), take_changes(catalog)); }

void reset_checksum(Catalog& catalog, const std::string& table) {
  Database& database = catalog.database();
  database.run("DELETE FROM table_checksums WHERE name = ?", table);
  catalog.checksum_changes().by_table[table] = compute_checksum(database, table);
}

void reset_checksums(Catalog& catalog) {
  take_changes(catalog);
  catalog.database().run_script("DELETE FROM track_checksums; DELETE FROM table_checksums");
  catalog.checksum_changes() = compute_checksums(catalog.database());
}

bool is_table_intact(Catalog& catalog, const std::string& table) {
  if (!catalog.has_checksums()) return true;
  Database& database = catalog.database();
  std::uint64_t expected =
      database.integer("SELECT checksum FROM table_checksums WHERE name = ?", table).value_or(0);
  const auto& unstored = catalog.checksum_changes().by_table;
  if (const auto change = unstored.find(table); change != unstored.end())
    expected ^= change->second;
  return compute_checksum(database, table) == expected;
}

ChecksumFailures verify_checksums(Catalog& catalog) {
  if (!catalog.has_checksums()) return {};
  Database& database = catalog.database();
  Checksums differences = compute_checksums(database);
  for (Query rows = database.query("SELECT row, checksum FROM track_checksums"); rows.step();) {
    differences.by_track[rows.integer(0)] ^= rows.integer(1);
  }
  for (Query rows = database.query("SELECT name, checksum FROM table_checksums"); rows.step();) {
    differences.by_table[rows.text(0)] ^= rows.integer(1);
  }
  return {keys_not_zero(differences.by_track), keys_not_zero(differences.by_table)};
}

}  // namespace akin
