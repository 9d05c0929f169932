#include "common/catalog/learning.h"

#include <algorithm>
#include <sstream>

#include "common/catalog/checksums.h"
#include "common/catalog/database.h"
#include "common/core/error.h"
#include "common/core/joined.h"

namespace akin {
namespace {

void mark_trained(Database& database, Row row) {
  database.run("INSERT OR IGNORE INTO trained_tracks SELECT row FROM tracks WHERE row = ?", row);
}

}  // namespace

void write_judgement(Catalog& catalog, const Judgement& judgement) {
  const auto [a, b] = std::minmax(judgement.a, judgement.b);
  catalog.database().run("INSERT OR REPLACE INTO judgements VALUES (?, ?, ?)", a, b,
                         judgement.similar);
}

void withdraw_judgement(Catalog& catalog, Row a, Row b) {
  catalog.database().run("DELETE FROM judgements WHERE a = ? AND b = ?", std::min(a, b),
                         std::max(a, b));
}

std::size_t count_judgements(Catalog& catalog) {
  return *catalog.database().integer("SELECT count(*) FROM judgements");
}

std::vector<Judgement> list_judgements(Catalog& catalog) {
  std::vector<Judgement> judgements;
  Query rows = catalog.database().query("SELECT a, b, similar FROM judgements ORDER BY a, b");
  while (rows.step()) {
    judgements.push_back({rows.integer(0), rows.integer(1), rows.integer(2) != 0});
  }
  return judgements;
}

void write_learning(Catalog& catalog, const std::optional<LearningRecord>& record) {
  Database& database = catalog.database();
  database.run("DELETE FROM learning");
  database.run("DELETE FROM trained_tracks");
  reset_checksum(catalog, "learning");
  reset_checksum(catalog, "trained_tracks");
  if (!record) return;
  database.run("INSERT INTO learning VALUES (?, ?)", joined(record->sources, "\n"),
               record->emphasis);
  for (const Row row : record->trained_rows) mark_trained(database, row);
}

std::vector<std::string> read_learned_sources(Catalog& catalog) {
  Query learning = catalog.database().query("SELECT sources FROM learning");
  std::istringstream lines(learning.step() ? learning.text(0) : "");
  std::vector<std::string> sources;
  for (std::string line; std::getline(lines, line);) sources.push_back(line);
  return sources;
}

Bytes read_learned_emphasis(Catalog& catalog) {
  if (!is_table_intact(catalog, "learning")) {
    throw Error(Error::Kind::corrupt,
                "what the catalogue has learned is damaged: run `akin learn` again, or `akin learn "
                "--reset`");
  }
  Query learning = catalog.database().query("SELECT blocks FROM learning");
  const ByteView bytes = learning.step() ? learning.bytes(0) : ByteView();
  return {bytes.begin(), bytes.end()};
}

std::vector<Row> list_trained_rows(Catalog& catalog) {
  return catalog.database().integers("SELECT row FROM trained_tracks ORDER BY row");
}

TrackJudgements read_judgements_of(Catalog& catalog, Row row) {
  Database& database = catalog.database();
  TrackJudgements judgements;
  judgements.trained =
      database.integer("SELECT 1 FROM trained_tracks WHERE row = ?", row).has_value();
  Query rows =
      database.query("SELECT a + b - ?1, similar FROM judgements WHERE a = ?1 OR b = ?1", row);
  while (rows.step()) judgements.judged_similar.emplace_back(rows.integer(0), rows.integer(1) != 0);
  return judgements;
}

void write_judgements_of(Catalog& catalog, Row row, const TrackJudgements& judgements) {
  for (const auto& [other, similar] : judgements.judged_similar) {
    write_judgement(catalog, {row, other, similar});
  }
  if (judgements.trained) mark_trained(catalog.database(), row);
}

}  // namespace akin
