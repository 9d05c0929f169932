#include "akin/v1/catalog.pb.h"
#include "client/commands/commands.h"
#include "client/options/values.h"
#include "client/output/listings.h"
#include "common/core/text.h"

namespace akin {
namespace {

struct Update {
  std::string id;
  std::vector<std::string> values;
  std::string new_id;

  static CommandInfo info() {
    return {"update", "Change a track's id or metadata in the catalogue; its file is not touched",
            "akin update 1001 genre=Jazz \"territory=US;CA\""};
  }

  void declare(Command& command) {
    command.require("ID", id, "A track id");
    command.option("VALUES", "", values, "NAME=VALUE; an empty value withdraws an earlier one");
    command.option("--new-id", "ID", new_id, "The track's id from now on");
  }

  void run(const Context& context) const {
    v1::UpdateTrackRequest request;
    request.set_id(to_utf8(id));
    request.set_new_id(to_utf8(new_id));
    for (const std::string& text : values) {
      const auto [name, value] = split_assignment("VALUES", to_utf8(text));
      (*request.mutable_metadata())[name] = value;
    }
    const auto track = context.open_api()->ask<v1::Track>(request);
    if (context.json) return print_json(track);
    TextTable table = track_table();
    add_track_row(table, track);
    table.print();
  }
};

}  // namespace

void add_update(CommandLine& commands) { commands.add<Update>(); }

}  // namespace akin
