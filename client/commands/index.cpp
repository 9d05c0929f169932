#include <fmt/format.h>

#include <charconv>

#include "client/commands/commands.h"
#include "client/output/progress_bar.h"
#include "client/upload.h"
#include "common/core/log.h"
#include "common/core/text.h"
#include "indexer/ingest.h"

namespace akin {
namespace {

constexpr int max_jobs = 1024;

Excerpt parse_excerpt(const std::string& text) {
  Excerpt excerpt;
  const char* end = text.data() + text.size();
  const auto start = std::from_chars(text.data(), end, excerpt.start_seconds);
  const bool parsed = start.ec == std::errc() && *start.ptr == ':' &&
                      std::from_chars(start.ptr + 1, end, excerpt.length_seconds).ptr == end;
  const bool possible = excerpt.start_seconds >= 0 && excerpt.length_seconds >= 2 &&
                        excerpt.start_seconds + excerpt.length_seconds <= max_duration_hours * 3600;
  if (!parsed || !possible) {
    throw Error(
        Error::Kind::invalid_argument,
        "--excerpt takes START:LENGTH in seconds, such as 60:30, with a length of 2 or more");
  }
  return excerpt;
}

void report(const IngestSummary& summary) {
  std::vector<std::string> kinds;
  for (const auto& [extension, count] : summary.passed_over) {
    kinds.push_back(
        fmt::format("{} {}", count, extension.empty() ? "with no extension" : extension));
  }
  if (!kinds.empty()) log_info(fmt::format("passed over: {}", fmt::join(kinds, ", ")));
  if (summary.rows_without_file > 0) {
    log_warning("no file for " + counted(summary.rows_without_file, "row") +
                " of the metadata; its paths are relative to its own folder");
  }
  log_info(fmt::format("{} added, {} updated, {} moved, {} unchanged, {} skipped", summary.added,
                       summary.updated, summary.moved, summary.unchanged, summary.skipped));
  if (summary.left_out > 0) {
    log_info("left out " + counted(summary.left_out, "removed track") +
             "; to bring one back, name its file");
  }
  if (summary.pruned > 0) log_info("pruned " + counted(summary.pruned, "missing track"));
  if (summary.missing > 0) {
    log_warning(
        fmt::format("{} missing, and kept: {}", counted(summary.missing, "track"),
                    summary.unmounted_folder
                        ? *summary.unmounted_folder + " looks like a drive that is not mounted"
                        : "--prune deletes tracks whose audio has gone"));
  }
}

struct Index {
  std::vector<std::string> paths;
  std::string metadata;
  int jobs = 0;
  std::string excerpt;
  std::string fingerprint;
  std::vector<std::string> exclude;
  std::vector<std::string> include;
  bool retry = false;
  bool prune = false;
  bool no_refit = false;
  bool auto_refit = false;

  static CommandInfo info() {
    return {"index", "Add or update audio files and folders",
            "akin index ~/Music --metadata ~/Music/tracks.csv"};
  }

  void declare(Command& command) {
    command.require("PATH", paths, "Audio files, or folders to search");
    command.option("--metadata", "FILE", metadata, "A CSV of path and id, title, artist, genre...");
    command.count("--jobs,-j", jobs, max_jobs, "Files to analyse at once (default: all cores)");
    command.option("--excerpt", "START:LENGTH", excerpt, "Analyse only this part, in seconds");
    command.option("--fingerprint", "KIND", fingerprint, "default or classic");
    command.option("--exclude", "GLOB", exclude, "From now on, pass over these files or folders");
    command.option("--include", "GLOB", include, "Undo an earlier --exclude of the same GLOB");
    command.flag("--retry", retry, "Decode skipped and damaged files again");
    command.flag("--prune", prune, "Delete the tracks under PATH whose files have gone");
    command.flag("--no-refit", no_refit, "From now on, keep the model until `akin refit` is run");
    command.flag("--auto-refit", auto_refit, "Undo --no-refit");
  }

  IngestOptions options() const {
    IngestOptions options{.paths = {paths.begin(), paths.end()},
                          .exclude = exclude,
                          .include = include,
                          .retry = retry,
                          .prune = prune};
    if (!metadata.empty()) options.metadata_file = metadata;
    if (!excerpt.empty()) options.excerpt = parse_excerpt(excerpt);
    if (!fingerprint.empty()) options.kind = parse_fingerprint_kind(fingerprint);
    if (no_refit && auto_refit) {
      throw Error(Error::Kind::invalid_argument, "give --no-refit or --auto-refit, not both");
    }
    if (no_refit || auto_refit) options.auto_refit = auto_refit;
    return options;
  }

  void run(const Context& context) const {
    WorkerPool workers({.count = jobs > 0 ? jobs : available_cores()});
    ProgressBar bar("files");
    const IngestListener listener{.on_progress =
                                      [&](std::size_t done, std::size_t total) {
                                        done < total ? bar.update(done, total) : bar.hide();
                                      },
                                  .on_skipped =
                                      [&](const SkippedFile& file) {
                                        bar.hide();
                                        log_warning("skipped " + file.path + ": " + file.reason);
                                      }};
    const IngestSummary summary =
        context.server.empty() ? ingest(context.catalog_folder(), options(), workers, listener)
                               : upload(*context.open_api(), options(), workers.size(), listener);
    report(summary);
    if (prune && summary.unmounted_folder) {
      throw Error(Error::Kind::conflict,
                  fmt::format("pruned nothing: mount {0}, or if its files are gone for good, give "
                              "`akin remove` that folder",
                              *summary.unmounted_folder));
    }
    if (summary.usable() + summary.left_out == 0) {
      throw Error(Error::Kind::not_found, "found no usable audio");
    }
  }
};

}  // namespace

void add_index(CommandLine& commands) { commands.add<Index>(); }

}  // namespace akin
