#include <algorithm>
#include <array>
#include <print>

#include "akin/v1/catalog.pb.h"
#include "client/commands/commands.h"
#include "client/output/csv_line.h"
#include "client/output/listings.h"
#include "common/core/error.h"
#include "common/core/joined.h"
#include "common/core/text.h"
#include "server/calls/values_call.h"

namespace akin {
namespace {

struct Tracks {
  std::vector<std::string> words;
  bool skipped = false;
  std::string column;
  bool columns = false;
  bool judged = false;

  static CommandInfo info() {
    return {"tracks", "List the catalogue's tracks", "akin tracks nina simone"};
  }

  void declare(Command& command) {
    command.option("WORDS", "", words, "Only tracks with these in their artist and title");
    command.flag("--skipped", skipped, "List the files that hold no usable audio, and why");
    command.option("--values", "COLUMN", column,
                   "List a column's values, or those that have WORDS, and their counts");
    command.flag("--columns", columns, "List the columns that filters can use");
    command.flag("--judged", judged, "List the pairs that have been judged alike or not, as CSV");
  }

  void run(const Context& context) const {
    if (std::ranges::count(std::array{skipped, columns, judged, !column.empty()}, true) > 1) {
      throw Error(Error::Kind::invalid_argument,
                  "give only one of --skipped, --values, --columns and --judged");
    }
    const std::unique_ptr<Api> api = context.open_api();
    if (judged) return list_judgements(context, *api);
    columns || !column.empty() ? list_values(context, *api) : list_tracks(context, *api);
  }

  static void list_judgements(const Context& context, Api& api) {
    if (!context.json) std::println("a,b,similar");
    for (const auto& page : api.pages<v1::ListJudgementsResponse>(v1::ListJudgementsRequest())) {
      for (const auto& pair : page.judgements()) {
        context.json ? print_json(pair)
                     : std::print("{}", csv_line({pair.a(), pair.b(), pair.similar() ? "1" : "0"}));
      }
    }
  }

  void list_values(const Context& context, Api& api) const {
    v1::ListValuesRequest request;
    request.set_column(to_utf8(column));
    request.set_prefix(to_utf8(joined(words, " ")));
    request.set_page_size(max_values_per_page);
    TextTable table({">TRACKS", columns ? "COLUMN" : "VALUE"});
    for (const auto& page : api.pages<v1::ListValuesResponse>(request)) {
      if (context.json && columns) return print_json(page);
      for (const std::string& name : page.columns()) table.add({"", name});
      for (const auto& value : page.values())
        context.json ? print_json(value)
                     : table.add({std::to_string(value.tracks()), value.value()});
    }
    table.print();
  }

  void list_tracks(const Context& context, Api& api) const {
    v1::ListTracksRequest request;
    request.set_words(to_utf8(joined(words, " ")));
    request.set_skipped(skipped);
    request.set_page_size(max_results);
    TextTable table = skipped ? TextTable({"PATH", "REASON"}) : track_table();
    for (const auto& page : api.pages<v1::ListTracksResponse>(request)) {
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
