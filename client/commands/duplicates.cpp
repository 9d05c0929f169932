#include <format>

#include "client/commands/commands.h"
#include "client/options/query_options.h"
#include "client/output/listings.h"
#include "client/output/phrases.h"
#include "common/core/log.h"
#include "common/core/text.h"

namespace akin {
namespace {

void add_rows(TextTable& table, std::size_t number, const v1::DuplicateGroup& group) {
  for (const v1::Track& track : group.tracks()) {
    const bool is_first = &track == &group.tracks(0);
    const std::string notes =
        std::format("{}{}{}{}", is_first ? "best " : "", track.partial() ? "partial " : "",
                    track.extra() ? "extra " : "", track.damaged() ? "damaged" : "");
    table.add({is_first ? std::to_string(number) : "", std::string(trim(notes)), track.id(),
               clock_time(track.duration_seconds()), track.codec(),
               std::format("{:.0f}", track.bit_rate() / 1000.0), track.path()});
  }
}

struct Duplicates {
  FilterOptions filter;

  static CommandInfo info() {
    return {"duplicates", "List groups of the same recording, with the best copy first",
            "akin duplicates --artist \"Nina Simone\""};
  }

  void declare(Command& command) { filter.declare(command); }

  void run(const Context& context) const {
    v1::ListDuplicatesRequest request;
    *request.mutable_filter() = filter.message();
    const std::unique_ptr<Api> api = context.open_api();
    TextTable table({">GROUP", "NOTE", "ID", ">LENGTH", "CODEC", ">KBPS", "PATH"});
    std::size_t groups = 0;
    for (const auto& page : api->pages<v1::ListDuplicatesResponse>(request)) {
      for (const v1::DuplicateGroup& group : page.groups()) {
        ++groups;
        context.json ? print_json(group) : add_rows(table, groups, group);
      }
    }
    table.print();
    if (groups == 0) log_info("no duplicates");
  }
};

}  // namespace

void add_duplicates(CommandLine& commands) { commands.add<Duplicates>(); }

}  // namespace akin
