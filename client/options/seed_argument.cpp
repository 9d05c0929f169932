#include "client/options/seed_argument.h"

#include <filesystem>
#include <format>

#include "akin/v1/catalog.pb.h"
#include "client/output/listings.h"
#include "common/core/error.h"
#include "common/core/mapped_file.h"
#include "common/core/text.h"
#include "server/messages/arguments.h"

namespace akin {
namespace {

constexpr int listed_tracks = 20;
constexpr std::string_view text_prefix = "text:";

std::string read_audio(const std::string& path) {
  check_upload_size(path, std::filesystem::file_size(path));
  return read_whole_file(path);
}

std::string find_id(Api& api, const std::string& words) {
  v1::ListTracksRequest request;
  request.set_words(to_utf8(words));
  request.set_page_size(listed_tracks);
  const auto found = api.ask<v1::ListTracksResponse>(request);
  if (words.empty() || found.tracks().empty()) {
    throw Error(Error::Kind::not_found,
                "'" + words + "' is not a track id, a file, or words from an artist and title");
  }
  if (found.tracks_size() == 1) return found.tracks(0).id();

  TextTable table = track_table();
  for (const v1::Track& track : found.tracks()) add_track_row(table, track);
  table.print(stderr);
  throw Error(Error::Kind::conflict,
              std::format("'{}' fits {} tracks{}: add a word, or use an id", words,
                          found.tracks_size(), found.next_page_token().empty() ? "" : " or more"));
}

}  // namespace

bool is_track_id(Api& api, const std::string& argument) {
  v1::GetTrackRequest request;
  request.set_id(to_utf8(argument));
  try {
    api.ask<v1::Track>(request);
    return true;
  } catch (const Error& error) {
    if (error.kind() != Error::Kind::not_found) throw;
    return false;
  }
}

v1::Seed file_seed(const std::string& path) {
  v1::Seed seed;
  seed.set_audio(read_audio(path));
  return seed;
}

v1::Seed resolve_seed(Api& api, const std::string& argument) {
  v1::Seed seed;
  std::error_code not_a_path;
  if (is_track_id(api, argument)) {
    seed.set_track_id(to_utf8(argument));
  } else if (std::filesystem::is_regular_file(argument, not_a_path)) {
    seed = file_seed(argument);
  } else if (argument.starts_with(text_prefix)) {
    seed.set_text(to_utf8(argument.substr(text_prefix.size())));
  } else {
    seed.set_track_id(find_id(api, argument));
  }
  return seed;
}

}  // namespace akin
