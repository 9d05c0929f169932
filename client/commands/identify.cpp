#include <array>
#include <filesystem>
#include <format>
#include <iostream>
#include <print>
#include <ranges>

#include "client/commands/commands.h"
#include "client/options/query_options.h"
#include "client/options/seed_argument.h"
#include "client/output/csv_line.h"
#include "client/output/listings.h"
#include "client/output/phrases.h"
#include "client/output/progress_bar.h"
#include "common/core/log.h"
#include "common/core/text.h"
#include "indexer/scan/scan.h"
#include "server/calls/identify_call.h"
#include "server/calls/service.h"
#include "server/messages/arguments.h"
#include "server/messages/track_message.h"

namespace akin {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view standard_input = "-";

std::string read_standard_input() {
  std::string audio;
  for (std::array<char, 1 << 16> buffer;
       std::cin.read(buffer.data(), buffer.size()).gcount() > 0;) {
    audio.append(buffer.data(), std::cin.gcount());
    check_upload_size("standard input", audio.size());
  }
  return audio;
}

/// The files that `arguments` name, with those that may be audio in place of each folder.
std::vector<std::string> files_in(const std::vector<std::string>& arguments) {
  std::vector<std::string> files;
  for (const std::string& argument : arguments) {
    std::error_code not_a_folder;
    if (argument == standard_input || !fs::is_directory(argument, not_a_folder)) {
      files.push_back(argument);
      continue;
    }
    const Scan found = scan(std::array{fs::path(argument)}, {});
    for (const SkippedFile& problem : found.problems)
      log_warning(problem.path + ": " + problem.reason);
    for (const FoundFile& file : found.files) files.push_back(file.path);
  }
  return files;
}

/// As in "+1.2 semitones, 1.07x tempo". Empty for a play as it was recorded.
std::string change_in(const v1::Play& play) {
  if (play.semitones() == 0 && play.tempo_ratio() == 1) return "";
  return std::format("{:+.1f} semitones, {:.2f}x tempo", play.semitones(), play.tempo_ratio());
}

void print_table(const v1::IdentifyResponse& response) {
  std::println("{}: {}", printable(response.path()),
               response.plays().empty() ? "no track of the catalogue was heard"
                                        : counted(response.plays_size(), "play"));
  TextTable table({">TIME", "SCORE", "ID", "ARTIST", "TITLE", ">FROM", "CHANGE"});
  for (const v1::Play& play : response.plays()) {
    table.add({range_of(play.start_seconds(), play.length_seconds()),
               std::format("{:.3f}", play.score()), play.track().id(), play.track().artist(),
               title_of(play.track()), clock_time(play.track_start_seconds()), change_in(play)});
  }
  table.print();
}

void print_csv(const v1::IdentifyResponse& response) {
  const auto figure = [](double value) { return std::format("{:.3f}", value); };
  for (const v1::Play& play : response.plays()) {
    const v1::Track& track = play.track();
    std::print("{}",
               csv_line({response.path(), figure(play.start_seconds()),
                         figure(play.length_seconds()), track.id(), track.artist(), track.title(),
                         track.path(), figure(play.track_start_seconds()), figure(play.semitones()),
                         figure(play.tempo_ratio()), figure(play.score())}));
  }
  if (response.plays().empty())
    std::print("{}", csv_line({response.path(), "", "", "", "", "", "", "", "", "", ""}));
}

struct Identify {
  std::vector<std::string> arguments;
  bool csv = false;
  FilterOptions filter;

  static CommandInfo info() {
    return {"identify", "Name the catalogue's recordings in snippets, mixes and broadcasts",
            "akin identify broadcast.mp3"};
  }

  void declare(Command& command) {
    command.require("FILE", arguments, "Audio files, folders of them, or - for standard input");
    command.flag("--csv", csv, "Print a line of CSV for each play");
    filter.declare(command);
  }

  v1::IdentifyResponse ask(Api& api, const std::string& file) const {
    v1::IdentifyRequest request;
    *request.mutable_filter() = filter.message();
    auto* const local = dynamic_cast<Service*>(&api);
    if (local != nullptr && file != standard_input)
      return identify_file(local->searcher(), local->workers(), file, request);
    request.set_audio(file == standard_input ? read_standard_input() : file_seed(file).audio());
    return api.ask<v1::IdentifyResponse>(request);
  }

  /// Nothing, after a warning, if one of several files cannot be read.
  std::optional<v1::IdentifyResponse> try_to_ask(Api& api, const std::string& file,
                                                 bool is_alone) const {
    try {
      return ask(api, file);
    } catch (const Error& error) {
      using enum Error::Kind;
      if (!std::ranges::contains(std::array{bad_audio, decoder_failed, not_found, too_large},
                                 error.kind()))
        throw;
      if (is_alone) throw Error(error.kind(), file + ": " + error.what());
      log_warning(file + ": " + error.what());
      return std::nullopt;
    }
  }

  void run(const Context& context) const {
    if (csv && context.json)
      throw Error(Error::Kind::invalid_argument, "give --csv or --json, not both");
    const std::unique_ptr<Api> api = context.open_api();
    const std::vector<std::string> files = files_in(arguments);
    if (files.empty()) throw Error(Error::Kind::not_found, "there are no audio files there");
    if (csv)
      std::println(
          "path,start_seconds,length_seconds,id,artist,title,track_path,track_start_seconds,"
          "semitones,tempo_ratio,score");

    ProgressBar progress;
    std::size_t failed = 0;
    std::int64_t unnameable = 0;
    for (const auto& [done, file] : std::views::enumerate(files)) {
      progress.update(done, files.size());
      std::optional<v1::IdentifyResponse> response = try_to_ask(*api, file, files.size() == 1);
      progress.hide();
      if (!response) {
        ++failed;
        continue;
      }
      unnameable = response->tracks_lacking_peaks();
      response->set_path(to_utf8(file));
      context.json ? print_json(*response) : csv ? print_csv(*response) : print_table(*response);
    }
    if (unnameable > 0)
      log_warning(counted(unnameable, "track") +
                  " cannot be named until `akin index` tops them up");
    if (failed > 0)
      throw Error(Error::Kind::bad_audio, counted(failed, "file") + " could not be read");
  }
};

}  // namespace

void add_identify(CommandLine& commands) { commands.add<Identify>(); }

}  // namespace akin
