#include "common/catalog/copies.h"

#include "common/catalog/database.h"

namespace akin {

std::vector<CopyLink> list_copy_links(Catalog& catalog) {
  std::vector<CopyLink> links;
  Query rows = catalog.database().query("SELECT shorter, longer, partial FROM copy_links");
  while (rows.step()) links.push_back({rows.integer(0), rows.integer(1), rows.integer(2) != 0});
  return links;
}

std::int64_t hash_copy_links(Catalog& catalog) {
  return catalog.database()
      .integer("SELECT checksum FROM table_checksums WHERE name = 'copy_links'")
      .value_or(0);
}

Row last_linked_row(Catalog& catalog) {
  return *catalog.database().integer("SELECT last_linked_row FROM catalog");
}

void write_copy_links(Catalog& catalog, std::span<const CopyLink> links, Row last_row) {
  Database& database = catalog.database();
  for (const CopyLink& link : links) {
    database.run(
        "INSERT OR IGNORE INTO copy_links"
        " SELECT a.row, b.row, ? FROM tracks a, tracks b WHERE a.row = ? AND b.row = ?",
        link.partial, link.shorter, link.longer);
  }
  database.run("UPDATE catalog SET last_linked_row = max(last_linked_row, ?)", last_row);
}

}  // namespace akin
