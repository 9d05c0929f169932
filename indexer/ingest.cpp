#include "indexer/ingest.h"

#include <fmt/core.h>

#include <mutex>

#include "common/catalog/tracks.h"
#include "indexer/batch_writer.h"
#include "indexer/store.h"

namespace akin {
namespace {

namespace fs = std::filesystem;

/// Keeps a transaction that only changes metadata to a fraction of a second.
constexpr std::size_t updates_per_commit = 2000;

std::string describe(const std::optional<Excerpt>& excerpt) {
  return excerpt ? fmt::format("the excerpt {}:{}", excerpt->start_seconds, excerpt->length_seconds)
                 : "whole tracks";
}

Catalog open_catalog(const fs::path& folder, const IngestOptions& options) {
  AnalysisSettings wanted{options.kind.value_or(FingerprintKind::standard), options.excerpt};
  if (wanted.kind == FingerprintKind::classic && !wanted.excerpt) wanted.excerpt = classic_excerpt;
  Catalog catalog = Catalog::open_or_create(folder, wanted);

  const auto refuse = [&](const std::string& has, const std::string& asked) {
    return Error(Error::Kind::conflict,
                 fmt::format("the catalogue in {} was made with {}, and cannot take {}: leave the "
                             "option out, or give --db a new folder",
                             catalog.folder().string(), has, asked));
  };
  const AnalysisSettings& fixed = catalog.settings();
  if (options.kind && options.kind != fixed.kind) {
    throw refuse("the " + to_string(fixed.kind) + " fingerprint", to_string(*options.kind));
  }
  if (options.excerpt && options.excerpt != fixed.excerpt) {
    throw refuse(describe(fixed.excerpt), describe(options.excerpt));
  }
  return catalog;
}

/// An id may pass to another file only if its track's file is gone, or is given a new id too.
void refuse_taken_ids(Catalog& catalog, const MetadataTable& table, const fs::path& table_file) {
  const ReadTransaction transaction(catalog);
  for (const auto& [identity, given] : table.by_file) {
    const std::optional<Row> holder = find_by_id(catalog, given.id);
    if (!holder) continue;
    const std::optional<FoundFile> file = find_file(read_track(catalog, *holder).path);
    if (!file) continue;
    if (const Given* own = table.find(file->identity); own == nullptr || own->id.empty()) {
      throw Error(Error::Kind::conflict,
                  fmt::format("{}, line {}: the id '{}' already belongs to {}", table_file.string(),
                              given.line, given.id, file->path));
    }
  }
}

struct Plan {
  std::vector<FoundFile> to_read;
  std::vector<std::pair<std::string, const Given*>> to_relabel;
};

Plan make_plan(Catalog& catalog, std::vector<FoundFile> files, const MetadataTable& table,
               IngestSummary& summary) {
  const ReadTransaction transaction(catalog);
  const auto known_files = read_known_files(catalog);
  const auto has_new_values = [&](const FoundFile& file, const Given* given) {
    const std::optional<Row> row = given ? find_by_path(catalog, file.path) : std::nullopt;
    return row && differs_from_stored(catalog, *row, *given);
  };
  Plan plan;
  for (FoundFile& file : files) {
    const auto known = known_files.find(file.path);
    const Given* given = table.find(file.identity);
    if (known == known_files.end() || known->second.stamp != file.stamp) {
      plan.to_read.push_back(std::move(file));
    } else if (known->second.skipped) {
      ++summary.skipped;
    } else if (has_new_values(file, given)) {
      plan.to_relabel.emplace_back(std::move(file.path), given);
      ++summary.updated;
    } else {
      ++summary.unchanged;
    }
  }
  return plan;
}

void relabel(Catalog& catalog, const Plan& plan) {
  for (std::span rest = plan.to_relabel; !rest.empty();) {
    const auto batch = rest.first(std::min(rest.size(), updates_per_commit));
    WriteTransaction transaction(catalog);
    for (const auto& [path, given] : batch) {
      if (const auto row = find_by_path(catalog, path)) store_given(catalog, *row, *given);
    }
    transaction.commit();
    rest = rest.subspan(batch.size());
  }
}

/// Throws unless the result is a lasting fact about the file.
Reading read_file(const std::string& path, const AnalysisSettings& settings, WorkerPool& workers) {
  const std::optional<FoundFile> before = find_file(path);
  if (!before) throw Error(Error::Kind::unavailable, "the file has gone");
  Reading reading{*before};
  try {
    reading.result = workers.analyse({fs::path(path), settings});
  } catch (const Error& error) {
    if (error.kind() != Error::Kind::bad_audio) throw;
    reading.result = error.what();
  }
  const std::optional<FoundFile> after = find_file(path);
  if (!after || after->stamp != before->stamp) {
    throw Error(Error::Kind::unavailable, "the file changed while it was being read");
  }
  return reading;
}

/// Returns how many of the files were skipped.
std::size_t read_files(std::span<const FoundFile> files, const AnalysisSettings& settings,
                       WorkerPool& workers, BatchWriter& writer, const IngestListener& listener) {
  std::mutex mutex;
  std::size_t done = 0;
  std::size_t skipped = 0;
  const auto read_one = [&](std::size_t i) {
    std::optional<Reading> reading;
    std::string problem;
    try {
      reading = read_file(files[i].path, settings, workers);
      if (const auto* reason = std::get_if<std::string>(&reading->result)) problem = *reason;
    } catch (const Error& error) {
      problem = std::string(error.what()) + " (the next run will try it again)";
    }
    if (reading) writer.add(std::move(*reading));

    const std::scoped_lock lock(mutex);
    if (!problem.empty()) {
      ++skipped;
      listener.on_skipped({files[i].path, problem});
    }
    listener.on_progress(++done, files.size());
  };
  listener.on_progress(0, files.size());
  // The extra thread has the next file ready while another commits.
  parallel_for(files.size(), read_one, workers.size() + 1);
  return skipped;
}

}  // namespace

IngestSummary ingest(const fs::path& folder, const IngestOptions& options, WorkerPool& workers,
                     const IngestListener& listener) {
  const MetadataTable table =
      options.metadata_file ? read_metadata_table(*options.metadata_file) : MetadataTable{};
  Scan found = scan(options.paths);
  Catalog catalog = open_catalog(folder, options);
  refuse_taken_ids(catalog, table, options.metadata_file.value_or(""));
  if (options.auto_refit) {
    WriteTransaction transaction(catalog);
    catalog.set_auto_refit(*options.auto_refit);
    transaction.commit();
  }

  IngestSummary summary{.skipped = found.unreadable.size(),
                        .rows_without_file = table.rows_without_file,
                        .passed_over = std::move(found.passed_over)};
  for (const SkippedFile& file : found.unreadable) listener.on_skipped(file);
  const Plan plan = make_plan(catalog, std::move(found.files), table, summary);
  relabel(catalog, plan);

  BatchWriter writer(catalog, table, summary);
  summary.skipped += read_files(plan.to_read, catalog.settings(), workers, writer, listener);
  writer.finish();
  return summary;
}

}  // namespace akin
