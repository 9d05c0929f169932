#include <format>
#include <map>

#include "akin/v1/catalog.pb.h"
#include "client/commands/commands.h"
#include "client/output/listings.h"
#include "common/core/joined.h"
#include "common/core/text.h"

namespace akin {
namespace {

struct Status {
  static CommandInfo info() {
    return {"status", "Show what the catalogue holds", "akin status --db ./catalogue"};
  }

  void declare(Command& /*command*/) {}

  void run(const Context& context) const {
    const auto status = context.open_api()->ask<v1::Status>(v1::GetStatusRequest());
    if (context.json) return print_json(status);
    TextTable table;
    table.add(
        {"Catalogue", context.server.empty() ? context.catalog_folder().string() : context.server});
    table.add({"Tracks", std::to_string(status.tracks()) +
                             (status.is_indexing() ? ", and more are being indexed" : "")});
    for (const auto& [output, count] : std::map<std::string, int>(status.tracks_lacking().begin(),
                                                                  status.tracks_lacking().end())) {
      table.add({"  lacking " + output,
                 std::format(
                     "{}: to top them up, run `akin index` on their folders, or upload them again",
                     count)});
    }
    table.add({"Skipped files", std::to_string(status.skipped_files())});
    table.add({"Fingerprint", status.fingerprint()});
    table.add({"Excerpt", status.excerpt().empty() ? "whole tracks" : status.excerpt()});
    if (status.has_pretrained()) {
      const v1::Pretrained& network = status.pretrained();
      table.add({"Pretrained", std::format("{}, weights {}, licence {}", network.name(),
                                           network.weights_hash(), network.licence())});
    }
    table.add({"Model", status.model_id().empty()
                            ? "none yet"
                            : std::format("{}, {}, fitted at {}", status.model_id(),
                                          counted(status.model_dimensions(), "component"),
                                          counted(status.model_tracks(), "track"))});
    if (!status.learned_from().empty()) {
      table.add({"Learned from", joined(status.learned_from(), ", ")});
    }
    if (status.judgements() > 0) table.add({"Judgements", std::to_string(status.judgements())});
    table.add({"Refitting", status.auto_refit() ? "automatic" : "only by `akin refit`"});
    table.add({"Passage index", status.passage_index() ? "on" : "off, so `versions` is refused"});
    table.add({"Landmark index", status.landmark_index() ? "on" : "off, so `identify` is refused"});
    table.add({"Versions", std::format("akin {}, format {}, analysis {}", status.version(),
                                       status.format_version(), status.analysis_version())});
    table.print();
  }
};

}  // namespace

void add_status(CommandLine& commands) { commands.add<Status>(); }

}  // namespace akin
