#include "common/catalog/integrity.h"

#include <format>

#include "common/catalog/database.h"

namespace akin {
namespace {

struct Invariant {
  const char* breach;
  const char* count_breaches;
};

constexpr Invariant invariants[] = {
    {"records that refer to one that is gone", "SELECT count(*) FROM pragma_foreign_key_check"},
    {"tracks that the stored count is out by",
     "SELECT abs(track_count - (SELECT count(*) FROM tracks)) FROM catalog"},
    {"rows that would be used again",
     "SELECT max(row) - coalesce((SELECT seq FROM sqlite_sequence WHERE name = 'tracks'), 0) FROM "
     "tracks"},
    {"tracks that no words find",
     "SELECT count(*) FROM tracks WHERE row NOT IN (SELECT rowid FROM words)"},
    {"words of tracks that are gone",
     "SELECT count(*) FROM words WHERE rowid NOT IN (SELECT row FROM tracks)"},
    {"tracks that are listed as removed",
     "SELECT count(*) FROM removed_rows JOIN tracks USING (row)"},
    {"tracks of files that were skipped",
     "SELECT count(*) FROM tracks JOIN files USING (file) WHERE skip_reason NOTNULL"},
    {"files that give the same track twice",
     "SELECT count(*) FROM (SELECT 1 FROM tracks WHERE file NOTNULL GROUP BY file, part"
     " HAVING count(*) > 1)"},
};

}  // namespace

std::vector<std::string> check_database(Catalog& catalog) {
  Database& database = catalog.database();
  std::vector<std::string> problems;
  for (Query rows = database.query("PRAGMA integrity_check(10)"); rows.step();) {
    if (rows.text(0) != "ok") problems.push_back("the database is damaged: " + rows.text(0));
  }
  if (!problems.empty()) return problems;
  for (const Invariant& invariant : invariants) {
    if (const std::int64_t count = *database.integer(invariant.count_breaches); count > 0) {
      problems.push_back(std::format("{}: {}", invariant.breach, count));
    }
  }
  return problems;
}

}  // namespace akin
