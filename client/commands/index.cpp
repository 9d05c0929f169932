#include <format>

#include "client/commands/commands.h"
#include "client/options/analysis_options.h"
#include "client/options/index_options.h"
#include "client/output/ingest_report.h"
#include "client/upload.h"
#include "common/core/joined.h"
#include "common/core/log.h"
#include "common/core/text.h"
#include "indexer/ingest/ingest.h"

namespace akin {
namespace {

constexpr std::size_t max_lines_named = 10;

void report(const IngestSummary& summary, bool as_json) {
  std::vector<std::string> kinds;
  for (const auto& [extension, count] : summary.passed_over) {
    kinds.push_back(
        std::format("{} {}", count, extension.empty() ? "with no extension" : extension));
  }
  if (!kinds.empty()) log_info(std::format("passed over: {}", joined(kinds, ", ")));
  if (!summary.exclusions.empty()) {
    log_info(
        std::format("excluded, until --include undoes it: {}", joined(summary.exclusions, ", ")));
  }
  if (const std::span lines = summary.lines_without_file; !lines.empty()) {
    log_warning(std::format(
        "no file for {} of the metadata, whose paths are relative to its own folder: see line {}",
        counted(lines.size(), "row"),
        joined(lines.first(std::min(lines.size(), max_lines_named)), ", ")));
  }
  report_tally(summary, as_json);
  if (summary.pruned > 0) log_info("pruned " + counted(summary.pruned, "missing track"));
  if (summary.missing > 0) {
    log_warning(
        std::format("{} missing, and kept: {}", counted(summary.missing, "track"),
                    summary.unmounted_folder
                        ? *summary.unmounted_folder + " looks like a drive that is not mounted"
                        : "--prune deletes tracks whose audio has gone"));
  }
}

struct Index {
  std::vector<std::string> paths;
  std::string metadata;
  AnalysisOptions analysis;
  std::vector<std::string> exclude;
  std::vector<std::string> include;
  bool retry = false;
  bool prune = false;
  bool no_refit = false;
  bool auto_refit = false;
  IndexOptions indexes;

  static CommandInfo info() {
    return {"index", "Add or update audio files and folders",
            "akin index ~/Music --metadata ~/Music/tracks.csv"};
  }

  void declare(Command& command) {
    command.require("PATH", paths, "Audio files, or folders to search");
    command.option("--metadata", "FILE", metadata, "A CSV of path and id, title, artist, genre...");
    analysis.declare(command);
    command.option("--exclude", "GLOB", exclude, "From now on, pass over these files or folders");
    command.option("--include", "GLOB", include, "Undo an earlier --exclude of the same GLOB");
    command.flag("--retry", retry, "Decode skipped and damaged files again");
    command.flag("--prune", prune, "Delete the tracks under PATH whose files have gone");
    command.flag("--no-refit", no_refit, "From now on, keep the model until `akin refit` is run");
    command.flag("--auto-refit", auto_refit, "Undo --no-refit");
    indexes.declare(command);
  }

  IngestOptions options() const {
    IngestOptions options{.paths = {paths.begin(), paths.end()},
                          .kind = analysis.kind(),
                          .excerpt = analysis.excerpt(),
                          .indexes = indexes.value(),
                          .exclude = exclude,
                          .include = include,
                          .retry = retry,
                          .prune = prune};
    if (!metadata.empty()) options.metadata_file = metadata;
    if (no_refit && auto_refit) {
      throw Error(Error::Kind::invalid_argument, "give --no-refit or --auto-refit, not both");
    }
    if (no_refit || auto_refit) options.auto_refit = auto_refit;
    options.network = analysis.network();
    return options;
  }

  void run(const Context& context) const {
    if (!context.server.empty() && analysis.has_network()) {
      throw Error(Error::Kind::invalid_argument,
                  "--pretrained cannot go with --server: uploads get the network of the server's "
                  "catalogue");
    }
    WorkerPool workers({.count = analysis.jobs()});
    ProgressBar bar;
    const IngestListener listener = report_to(bar);
    const IngestSummary summary =
        context.server.empty() ? ingest(context.catalog_folder(), options(), workers, listener)
                               : upload(*context.open_api(), options(), workers.size(), listener);
    report(summary, context.json);
    if (prune && summary.unmounted_folder) {
      throw Error(Error::Kind::conflict,
                  std::format("pruned nothing: mount {0}, or if its files are gone for good, give "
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
