#include "indexer/upkeep/check.h"

#include <algorithm>
#include <format>
#include <set>

#include "common/catalog/checksums.h"
#include "common/catalog/fingerprints.h"
#include "common/catalog/integrity.h"
#include "common/catalog/network_record.h"
#include "common/catalog/tracks.h"
#include "common/core/error.h"
#include "common/fingerprint/pooled_output.h"
#include "common/snapshot/base.h"
#include "common/snapshot/named_model.h"

namespace akin {
namespace {

using Problems = std::vector<std::string>;

void check_tracks(Catalog& catalog, std::set<Row> damaged, Problems& problems) {
  for (const Row row : list_rows(catalog)) {
    const auto verify = [&] {
      for (const auto& [output, value] : read_fingerprint(catalog, row))
        output->verify(value, catalog.settings());
    };
    if (is_damaged(verify)) damaged.insert(row);
  }
  for (const Row row : damaged) {
    problems.push_back(
        has_row(catalog, row)
            ? std::format("track '{}' is damaged: remove it, and index it again",
                          read_track(catalog, row).id)
            : std::format("the database is damaged: it has records of a lost track, in row {}",
                          row));
  }
}

void check_tables(Catalog& catalog, const std::vector<std::string>& damaged, Problems& problems) {
  if (std::ranges::contains(damaged, "model") || is_damaged([&] { read_model(catalog); })) {
    problems.emplace_back("the model is damaged: `akin refit` replaces it");
  }
  for (const std::string& table : damaged) {
    if (table == "model" || table == "base" || table == "removed_rows") continue;
    problems.push_back(std::format("the table '{}' is damaged: go back to a backup", table));
  }
}

bool covers_its_tracks(Catalog& catalog, const Base& base) {
  return std::ranges::all_of(rows_having(catalog, pooled_output, list_rows(catalog)), [&](Row row) {
    return row > base.record().last_row || base.vectors().find(row);
  });
}

}  // namespace

CheckReport check(Catalog& catalog) {
  CheckReport report;
  with_base(catalog, [&](const Base* base) {
    report = {count_tracks(catalog), check_stored_data(catalog)};
    // There is no model until the first run is some way along.
    if (!report.problems.empty() || !read_model_record(catalog)) return;
    if (base == nullptr || !covers_its_tracks(catalog, *base)) {
      report.problems.emplace_back(
          "the index files are missing or damaged: `akin check --repair` rebuilds them");
    }
  });
  return report;
}

Problems check_stored_data(Catalog& catalog) {
  Problems problems = check_database(catalog);
  if (!problems.empty()) return problems;
  const ChecksumFailures failures = verify_checksums(catalog);
  if (std::ranges::contains(failures.tables, "pretrained_network")) {
    check_tables(catalog, failures.tables, problems);
    return problems;  // Tracks can be checked only against a sound manifest.
  }
  check_tracks(catalog, std::ranges::to<std::set>(failures.tracks), problems);
  check_tables(catalog, failures.tables, problems);
  if (!are_weights_intact(catalog)) {
    problems.emplace_back(
        "the pretrained network's weights are missing or damaged: give the network to `akin index "
        "--pretrained` again");
  }
  return problems;
}

}  // namespace akin
