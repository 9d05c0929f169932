#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "common/catalog/catalog.h"

// SQLite does not notice a changed byte inside a value, so the catalogue keeps checksums: one for
// all that it holds of each track, and one for each other table. A checksum is the XOR of its rows'
// hashes, so a write updates it without reading any other row. See docs/formats.md.

namespace akin {

class StoredRow;

struct Checksums {
  std::map<Row, std::uint64_t> by_track;
  std::map<std::string, std::uint64_t, std::less<>> by_table;

  /// Adds a row, or takes it out again.
  void toggle(std::string_view table, const StoredRow& row);
};

/// Brings the stored checksums up to date with the current transaction. `WriteTransaction` does so.
void store_checksum_changes(Catalog& catalog);

/// Takes a table that has a checksum of its own as it stands, as once it has been written afresh.
/// Needs a `WriteTransaction`.
void reset_checksum(Catalog& catalog, const std::string& table);
/// The same for every track and table.
void reset_checksums(Catalog& catalog);

/// Reads all of a table that has a checksum of its own, and says whether that holds.
bool is_table_intact(Catalog& catalog, const std::string& table);

struct ChecksumFailures {
  std::vector<Row> tracks;
  std::vector<std::string> tables;
};

/// Reads every row of every table. Needs a `ReadTransaction`.
ChecksumFailures verify_checksums(Catalog& catalog);

}  // namespace akin
