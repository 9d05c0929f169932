#include "indexer/ingest/ingest.h"

#include <algorithm>
#include <format>

#include "common/catalog/indexing_notice.h"
#include "common/catalog/network_record.h"
#include "common/catalog/scan_memory.h"
#include "common/core/log.h"
#include "indexer/ingest/file_reader.h"
#include "indexer/ingest/missing.h"
#include "indexer/ingest/overrides.h"
#include "indexer/ingest/settings.h"
#include "indexer/upkeep/upkeep.h"

namespace akin {
namespace {

namespace fs = std::filesystem;

/// Keeps a transaction that only changes metadata to a fraction of a second.
constexpr std::size_t updates_per_commit = 2000;

Catalog open_catalog(const fs::path& folder, const IngestOptions& options) {
  Catalog catalog = Catalog::open_or_create(
      folder, choose_settings(options.kind, options.excerpt, options.network));
  catalog.require_writable();

  const auto refuse = [&](const std::string& has, const std::string& asked) {
    return Error(Error::Kind::conflict,
                 std::format("the catalogue in {} was made with {}, and cannot take {}: leave the "
                             "option out, or give --db a new folder",
                             catalog.folder().string(), has, asked));
  };
  const AnalysisSettings& fixed = catalog.settings();
  if (options.kind && options.kind != fixed.kind) {
    throw refuse("the " + std::string(recipe_of(fixed.kind).name) + " fingerprint",
                 std::string(recipe_of(*options.kind).name));
  }
  if (options.network && fixed.kind != FingerprintKind::standard) {
    throw refuse(describe(fixed), "a pretrained network");
  }
  if (options.excerpt && options.excerpt != fixed.excerpt) {
    throw refuse(describe(fixed.excerpt), describe(options.excerpt));
  }
  return catalog;
}

std::set<std::string> exclusions_for(const fs::path& folder, const IngestOptions& options) {
  std::set<std::string> globs;
  try {
    Catalog catalog(folder);
    globs = read_exclusions(catalog);
  } catch (const Error& error) {
    if (error.kind() != Error::Kind::not_found) throw;
  }
  for (const std::string& glob : options.include) {
    if (globs.erase(glob) == 0) log_warning("--include " + glob + " undoes no --exclude");
  }
  globs.insert(options.exclude.begin(), options.exclude.end());
  return globs;
}

void remember(Catalog& catalog, const IngestOptions& options, const Scan& found) {
  const bool new_globs = found.exclusions != read_exclusions(catalog);
  const bool new_mounts = !std::ranges::includes(read_mount_points(catalog), found.mount_points);
  if (!new_globs && !new_mounts && !options.auto_refit && options.indexes.empty()) return;
  WriteTransaction transaction(catalog);
  if (options.auto_refit) catalog.set_auto_refit(*options.auto_refit);
  catalog.choose_indexes(options.indexes);
  write_exclusions(catalog, found.exclusions);
  for (const std::string& folder : found.mount_points) add_mount_point(catalog, folder);
  transaction.commit();
}

void apply_overrides(Catalog& catalog, const RescanPlan& plan) {
  write_in_batches(catalog, plan.to_override.size(), updates_per_commit, [&](std::size_t i) {
    store_overrides(catalog, plan.to_override[i].first, *plan.to_override[i].second);
  });
}

void settle_missing(Catalog& catalog, const Scan& found, std::vector<MissingFile> missing,
                    bool prune, IngestSummary& summary) {
  summary.unmounted_folder = find_unmounted_folder(catalog, found, missing);
  prune = prune && !summary.unmounted_folder;
  for (const MissingFile& file : missing) (prune ? summary.pruned : summary.missing) += file.tracks;
  // A drive that is away is likely to come back, and a player may still reach it.
  note_missing(catalog, summary.unmounted_folder || prune ? std::span<MissingFile>() : missing);
  if (summary.unmounted_folder) return;
  // A skipped file that has gone leaves nothing to lose.
  if (!prune) std::erase_if(missing, [](const MissingFile& file) { return !file.record.skipped; });
  forget_missing(catalog, missing);
}

}  // namespace

IngestSummary ingest(const fs::path& folder, const IngestOptions& options, WorkerPool& workers,
                     const IngestListener& listener) {
  return ingest(folder, options, scan(options.paths, exclusions_for(folder, options)), workers,
                listener);
}

IngestSummary ingest(const fs::path& folder, const IngestOptions& options, const Scan& found,
                     WorkerPool& workers, const IngestListener& listener) {
  const MetadataTable table = options.metadata_file
                                  ? read_metadata_table(*options.metadata_file, found.files)
                                  : MetadataTable{};
  if (options.network) workers.try_network(*options.network);
  Catalog catalog = open_catalog(folder, options);
  refuse_taken_ids(catalog, table, options.metadata_file.value_or(""), found);
  if (options.network) {
    adopt_network(catalog, *options.network, options.network->read_weights());
  } else if (const std::optional<PretrainedNetwork>& network = catalog.settings().network) {
    workers.try_network(*network);  // Or every file would fail in turn.
  }
  remember(catalog, options, found);
  for (const SkippedFile& file : found.problems) listener.on_skipped(file);

  const RescanPlan plan = plan_rescan(catalog, found, table, options.retry);
  std::ranges::for_each(plan.displaced, listener.on_skipped);
  apply_overrides(catalog, plan);
  const IndexingNotice notice(catalog);
  BatchWriter writer(folder, table);
  FileReader reader(catalog, table, workers, writer, listener);
  reader.read(plan);

  IngestSummary summary{writer.finish()};
  summary += plan.settled;
  summary += reader.tally();
  summary.skipped += found.problems.size();
  summary.lines_without_file = table.lines_without_file;
  summary.passed_over = found.passed_over;
  if (!found.folders_with_excluded_audio.empty()) summary.exclusions = found.exclusions;
  settle_missing(catalog, found, find_missing(catalog, plan.perhaps_missing, reader.unread_sizes()),
                 options.prune, summary);

  // The model that a run leaves must not depend on when, along the way, it happened to refit.
  if (writer.refitted()) {
    refit(catalog);
  } else {
    do_upkeep(catalog);
  }
  return summary;
}

}  // namespace akin
