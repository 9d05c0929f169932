
#include "akin/v1/catalog.pb.h"
#include "client/commands/commands.h"
#include "client/output/listings.h"
#include "common/core/joined.h"
#include "common/core/text.h"

namespace akin {
namespace {

struct Tracks {
  std::vector<std::string> words;
  bool skipped = false;

  static CommandInfo info() {
    return {"tracks", "List the catalogue's tracks", "akin tracks nina simone"};
  }

  void declare(Command& command) {
    command.option("WORDS", "", words, "Only tracks with these in their artist and title");
    command.flag("--skipped", skipped, "List the files that hold no usable audio, and why");
  }

  void run(const Context& context) const {
    const std::unique_ptr<Api> api = context.open_api();
    v1::ListTracksRequest request;
    request.set_words(to_utf8(joined(words, " ")));
    request.set_skipped(skipped);
    request.set_page_size(max_results);
    TextTable table = skipped ? TextTable({"PATH", "REASON"}) : track_table();
    for (const auto& page : api->pages<v1::ListTracksResponse>(request)) {
      for (const v1::Track& track : page.tracks()) {
        context.json ? print_json(track) : add_track_row(table, track);
      }
      for (const v1::SkippedFile& file : page.skipped()) {
        context.json ? print_json(file) : table.add({file.path(), file.reason()});
      }
    }
    table.print();
  }
};

}  // namespace

void add_tracks(CommandLine& commands) { commands.add<Tracks>(); }

}  // namespace akin
