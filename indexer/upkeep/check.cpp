#include "indexer/upkeep/check.h"

#include <format>

#include "common/catalog/fingerprints.h"
#include "common/catalog/integrity.h"
#include "common/catalog/tracks.h"
#include "common/core/error.h"
#include "common/core/hash.h"
#include "common/snapshot/base.h"

namespace akin {
namespace {

using Problems = std::vector<std::string>;

/// Runs `verify`, and notes what it finds to be damaged.
void attempt(Problems& problems, const std::function<std::string()>& subject,
             const std::function<void()>& verify) {
  try {
    verify();
  } catch (const Error& error) {
    if (error.kind() != Error::Kind::corrupt) throw;
    problems.push_back(subject() + ": " + error.what());
  }
}

void check_fingerprints(Catalog& catalog, Problems& problems) {
  for (const Row row : list_rows(catalog)) {
    const auto subject = [&] {
      return std::format("track '{}', which should be removed and indexed again",
                         read_track(catalog, row).id);
    };
    attempt(problems, subject, [&] {
      for (const auto& [output, value] : read_fingerprint(catalog, row))
        output->verify(value, catalog.settings());
    });
  }
}

void check_derived(Catalog& catalog, Problems& problems) {
  const std::optional<ModelRecord> record = read_model_record(catalog);
  if (!record) return;  // The first run has not finished.
  std::optional<Model> model;
  attempt(
      problems, [] { return "the model, which `akin refit` replaces"; },
      [&] {
        const Bytes bytes = read_model_bytes(catalog);
        BlockReader::require(to_hex(hash_bytes(bytes)) == record->id, "model");
        model = Model::decode(bytes);
      });
  if (!model) return;
  attempt(
      problems, [] { return "the index, which `akin check --repair` rebuilds"; },
      [&] {
        std::optional<BaseRecord> stored = read_base_record(catalog);
        BlockReader::require(stored.has_value(), "base");
        const Base base(catalog.folder(), std::move(*stored), model->dimensions());
        base.verify();
        for (const Row row : rows_having(catalog, pooled_output, list_rows(catalog))) {
          BlockReader::require(row > base.record().last_row || base.vectors().find(row), "vectors");
        }
      });
}

}  // namespace

CheckReport check(Catalog& catalog) {
  std::optional<FileLock> steady_files;
  if (catalog.writable()) steady_files = lock_for_upkeep(catalog);
  const ReadTransaction transaction(catalog);
  CheckReport report{count_tracks(catalog), check_database(catalog)};
  if (!report.problems.empty()) return report;
  check_fingerprints(catalog, report.problems);
  check_derived(catalog, report.problems);
  return report;
}

}  // namespace akin
