#include "indexer/bulk/extract.h"

#include <format>

#include "client/commands/commands.h"
#include "client/options/analysis_options.h"
#include "client/output/ingest_report.h"
#include "common/core/log.h"
#include "common/core/text.h"
#include "indexer/ingest/settings.h"

namespace akin {
namespace {

constexpr std::size_t max_shards = 1'000'000;

Shard parse_shard(const std::string& text) {
  const auto [index, count] = split_at(text, '/');
  const Shard shard{parse_number<std::size_t>(index).value_or(max_shards),
                    parse_number<std::size_t>(count).value_or(0)};
  if (shard.index >= shard.count || shard.count > max_shards) {
    throw Error(Error::Kind::invalid_argument,
                std::format("--shard takes I/N, such as 0/8, with I from 0 to N-1 and N up to {}",
                            max_shards));
  }
  return shard;
}

struct Extract {
  std::string list;
  std::string part;
  std::string shard = "0/1";
  bool resume = false;
  AnalysisOptions analysis;

  static CommandInfo info() {
    return {"extract", "Analyse a list of files into a part for `merge`, with no catalogue",
            "akin extract tracks.csv --shard 0/8 --output parts/0.part", CommandInfo::Reach::local};
  }

  void declare(Command& command) {
    command.require("LIST", list, "A .csv as for `index --metadata`, or a path on each line");
    command.require("--output,-o", part, "The part file to write, named *.part");
    command.option("--shard", "I/N", shard, "Take only slice I of N of the list, counted from 0");
    command.flag("--resume", resume, "Keep the part if it was made from the same files and values");
    analysis.declare(command);
  }

  void run(const Context& /*context*/) const {
    const std::filesystem::path output = std::filesystem::absolute(part);
    if (output.extension() != ".part") {
      throw Error(Error::Kind::invalid_argument, "--output takes a name that ends in .part");
    }
    const FileList files = read_file_list(list, parse_shard(shard));
    const AnalysisSettings settings =
        choose_settings(analysis.kind(), analysis.excerpt(), analysis.network());
    std::filesystem::create_directories(output.parent_path());
    WorkerPool workers({.count = analysis.jobs()});
    ProgressBar bar;
    const EarlierPart earlier = resume ? EarlierPart::keep_if_current : EarlierPart::replace;
    const ExtractSummary summary =
        extract(files, settings, output, earlier, workers, report_to(bar));
    if (summary.kept_earlier_part) return log_info("kept " + part + ", which is up to date");
    log_info(std::format("wrote {}: {} analysed, {} skipped, {} not read", part, summary.analysed,
                         summary.skipped, summary.unread));
  }
};

}  // namespace

void add_extract(CommandLine& commands) { commands.add<Extract>(); }

}  // namespace akin
