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

std::string read_audio(const std::string& path) {
  check_upload_size(path, std::filesystem::file_size(path));
  return read_whole_file(path);
}

std::string find_id(Api& api, const std::string& words) {
  v1::ListTracksRequest request;
  request.set_words(to_utf8(words));
  request.set_page_size(listed_tracks);
  request.set_prefer_whole_name(true);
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

/// A bare word that happens to name some other folder is still a word.
bool is_indexed_folder(Api& api, const std::string& argument) {
  if (std::error_code not_a_path; !std::filesystem::is_directory(argument, not_a_path))
    return false;
  if (argument.contains('/')) return true;
  v1::ListTracksRequest request;
  request.set_path(std::filesystem::canonical(argument).native());
  request.set_page_size(1);
  return !api.ask<v1::ListTracksResponse>(request).tracks().empty();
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
  const std::string after_colon = to_utf8(split_at(argument, ':').second);
  if (is_track_id(api, argument)) {
    seed.set_track_id(to_utf8(argument));
  } else if (std::filesystem::is_regular_file(argument, not_a_path)) {
    seed = file_seed(argument);
  } else if (is_indexed_folder(api, argument)) {
    seed.set_folder(std::filesystem::canonical(argument).native());
  } else if (argument.starts_with("text:")) {
    seed.set_text(after_colon);
  } else if (argument.starts_with("artist:")) {
    seed.set_artist(after_colon);
  } else if (argument.starts_with("album:")) {
    seed.set_album(after_colon);
  } else {
    seed.set_track_id(find_id(api, argument));
  }
  return seed;
}

}  // namespace akin
