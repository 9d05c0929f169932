#include <format>
#include <print>

#include "client/commands/commands.h"
#include "client/output/listings.h"
#include "client/output/page_file.h"
#include "common/catalog/filter_values.h"
#include "common/core/text.h"
#include "indexer/tables/csv.h"
#include "server/calls/styles_call.h"
#include "server/web/report_page.h"

namespace akin {
namespace {

std::vector<StyledSong> read_songs(const std::string& file, const std::string& column) {
  CsvTable table = read_csv(file, "lyrics");
  const std::optional<std::size_t> style = table.column(column);
  if (!style) throw table.error_at(1, std::format("there is no '{}' column", column));
  const std::optional<std::size_t> artist = table.column("artist");
  std::vector<StyledSong> songs;
  for (CsvRow& row : table.rows) {
    songs.push_back({row.cells[*style], artist ? row.cells[*artist] : "",
                     std::move(row.cells[*table.column("lyrics")])});
  }
  return songs;
}

void print_matrix(const v1::GetStylesResponse& response, const auto& rows, int decimals) {
  std::vector<std::string> headings = {""};
  for (const std::string& style : response.styles()) headings.push_back('>' + printable(style));
  TextTable table(std::move(headings));
  for (int i = 0; i < rows.size(); ++i) {
    std::vector<std::string> cells = {response.styles(i)};
    for (const double value : rows[i].values()) {
      cells.push_back(std::format("{:.{}f}", value, decimals));
    }
    table.add(std::move(cells));
  }
  table.print();
}

void print_styles(const v1::GetStylesResponse& response) {
  const auto percent = [](double share) { return std::format("{:.1f}%", 100 * share); };
  TextTable table;
  table.add({"Songs", std::to_string(response.songs())});
  table.add({"Accuracy, with random folds", percent(response.accuracy())});
  table.add({"  with folds that share no artist", response.has_accuracy_by_artist()
                                                      ? percent(response.accuracy_by_artist())
                                                      : "too few artists"});
  table.add({"  by naming the commonest style", percent(response.chance())});
  if (response.styles_left_out() > 0) {
    table.add({"Styles with too few songs", std::to_string(response.styles_left_out())});
  }
  table.print();
  std::println("\nConfusion: how many songs of each row's style were taken for each column's");
  print_matrix(response, response.confusion(), 0);
  std::println("\nSimilarity: the share of all mistakes that are between the two styles");
  print_matrix(response, response.similarity(), 2);
}

struct Styles {
  std::string by = "sound";
  std::string column = "genre";
  std::string metadata;
  std::string html;

  static CommandInfo info() {
    return {"styles", "Show which genres a classifier mistakes for each other",
            "akin styles --by lyrics --html styles.html"};
  }

  void declare(Command& command) {
    command.choice("--by", by, {"sound", "lyrics"}, "What the classifier is shown");
    command.option("--from", "COLUMN", column, "The metadata column that holds the styles");
    command.option("--metadata", "FILE", metadata,
                   "With --by lyrics: read a CSV with lyrics, genre and artist, not the catalogue");
    command.option("--html", "FILE", html, "Also write the matrices as heat maps");
  }

  v1::GetStylesResponse ask(const Context& context) const {
    const std::string name = metadata_name(to_utf8(column));
    if (metadata.empty()) {
      v1::GetStylesRequest request;
      request.set_by(by == "lyrics" ? v1::GetStylesRequest::LYRICS : v1::GetStylesRequest::SOUND);
      request.set_column(name);
      return context.open_api()->ask<v1::GetStylesResponse>(request);
    }
    if (by != "lyrics") {
      throw Error(Error::Kind::invalid_argument,
                  "--metadata needs --by lyrics: to go by sound, give it to `akin index` first");
    }
    return styles_without_catalog(read_songs(metadata, name), name);
  }

  void run(const Context& context) const {
    if (!html.empty()) check_page_name(html);
    const v1::GetStylesResponse response = ask(context);
    if (!html.empty()) write_page(html, styles_page(response));
    context.json ? print_json(response) : print_styles(response);
  }
};

}  // namespace

void add_styles(CommandLine& commands) { commands.add<Styles>(); }

}  // namespace akin
