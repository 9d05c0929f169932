
#include <filesystem>
#include <format>
#include <print>

#include "akin/v1/catalog.pb.h"
#include "client/commands/commands.h"
#include "client/options/seed_argument.h"
#include "client/output/listings.h"
#include "client/output/page_file.h"
#include "client/output/phrases.h"
#include "common/core/text.h"
#include "indexer/scan/folder_lyrics.h"
#include "server/calls/compare_call.h"
#include "server/messages/track_message.h"
#include "server/web/report_page.h"

namespace akin {
namespace {

namespace fs = std::filesystem;

/// Null if there is no catalogue, and none is needed.
std::unique_ptr<Api> open_api_if_any(const Context& context, bool needed) {
  try {
    return context.open_api();
  } catch (const Error& error) {
    if (needed || error.kind() != Error::Kind::not_found) throw;
    return nullptr;
  }
}

std::string place_of(const v1::Passage& passage) {
  return std::format(
      "A {} is B {}, {:+} semitones, {:.2f}x tempo",
      range_of(passage.seed_start_seconds(), passage.length_seconds() * passage.tempo_ratio()),
      range_of(passage.start_seconds(), passage.length_seconds()), passage.semitones(),
      passage.tempo_ratio());
}

void print_songs(const v1::CompareResponse& response) {
  TextTable table({"", "ARTIST", "TITLE", ">LENGTH", ">BPM", "KEY", "COMPARED"});
  const auto add = [&](const char* letter, const v1::Track& track, const v1::Stretch& excerpt) {
    table.add({letter, track.artist(), title_of(track), clock_time(track.duration_seconds()),
               tempo_of(track), track.key(),
               range_of(excerpt.start_seconds(), excerpt.length_seconds())});
  };
  add("A", response.a(), response.a_part());
  add("B", response.b(), response.b_part());
  table.print();
}

void add_shared_words(TextTable& table, const v1::Facet& facet) {
  const v1::SharedWords& shared = facet.shared_words();
  table.add({facet.title(), std::format("vocabulary {:.0f}%", 100 * shared.vocabulary()), "",
             shared.phrases().empty() ? "no phrase to show" : "shared phrases:"});
  for (const v1::SharedWords::Phrase& phrase : shared.phrases()) {
    table.add({"", "", "", std::format("\"{}\" ({} words)", phrase.text(), phrase.words())});
  }
}

void print_facets(const v1::CompareResponse& response) {
  TextTable table({"FACET", "RESEMBLANCE", "UNRELATED PAIRS AS CLOSE", "NOTE"});
  for (const v1::Facet& facet : response.facets()) {
    if (facet.has_shared_words()) {
      add_shared_words(table, facet);
    } else if (facet.unavailable().empty()) {
      table.add({facet.title(), ascii_lower(v1::Facet::Rarity_Name(facet.rarity())), facet.odds(),
                 facet.has_passage() ? place_of(facet.passage()) : ""});
    } else {
      table.add({facet.title(), "unavailable", "", facet.unavailable()});
    }
  }
  table.print();
  std::println("\nMeasured against {}.", printable(response.reference().description()));
}

void print_comparison(const v1::CompareResponse& response) {
  print_songs(response);
  std::println("\n{}\n{}", printable(response.headline()), printable(response.explanation()));
  for (const v1::Passage& passage : response.passages()) {
    std::println("  {}{}", place_of(passage),
                 response.is_version() ? "" : " (below the threshold)");
  }
  std::println();
  print_facets(response);
}

/// Those beside an audio file, or else those that `local`, which may be null, has for that file.
std::string lyrics_for(const fs::path& file, Api* local) {
  const Scan found = scan(std::array{file}, {});
  if (found.files.empty()) return "";
  std::string lyrics = read_lyrics_beside(found.files[0]).value_or("");
  if (!lyrics.empty() || local == nullptr) return lyrics;
  v1::ListTracksRequest listing;
  listing.set_path(found.files[0].path);
  const auto listed = local->ask<v1::ListTracksResponse>(listing);
  if (listed.tracks_size() != 1) return "";
  v1::GetTrackRequest request;
  request.set_id(listed.tracks(0).id());
  return local->ask<v1::Track>(request).lyrics();
}

struct Compare {
  std::string a;
  std::string b;
  std::string html;

  static CommandInfo info() {
    return {"compare", "Show how alike two songs are, and where; two files need no catalogue",
            "akin compare demo.wav hit.mp3 --html report.html"};
  }

  void declare(Command& command) {
    command.require("A", a, "A track id, an audio file, or words from an artist and title");
    command.require("B", b, "The same");
    command.option("--html", "FILE", html, "Also write a report with pictures and sound");
  }

  v1::CompareResponse ask(const Context& context) const {
    std::error_code not_a_path;
    const bool two_files = fs::is_regular_file(a, not_a_path) && fs::is_regular_file(b, not_a_path);
    const std::unique_ptr<Api> api = open_api_if_any(context, !two_files);
    v1::CompareRequest request;
    *request.mutable_a() = api ? resolve_seed(*api, a) : file_seed(a);
    *request.mutable_b() = api ? resolve_seed(*api, b) : file_seed(b);
    Api* const local = context.server.empty() ? api.get() : nullptr;
    if (request.a().has_audio()) request.set_a_lyrics(lyrics_for(a, local));
    if (request.b().has_audio()) request.set_b_lyrics(lyrics_for(b, local));
    request.set_illustrate(!html.empty());

    WorkerPool workers;
    v1::CompareResponse response =
        api ? api->ask<v1::CompareResponse>(request) : compare_without_catalog(workers, request);
    if (request.a().has_audio()) response.mutable_a()->set_path(to_utf8(fs::absolute(a).native()));
    if (request.b().has_audio()) response.mutable_b()->set_path(to_utf8(fs::absolute(b).native()));
    return response;
  }

  void run(const Context& context) const {
    if (!html.empty()) check_page_name(html);
    v1::CompareResponse response = ask(context);
    if (!html.empty()) {
      write_page(html, report_page(response));
      response.clear_illustrations();
    }
    if (context.json) return print_json(response);
    print_comparison(response);
  }
};

}  // namespace

void add_compare(CommandLine& commands) { commands.add<Compare>(); }

}  // namespace akin
