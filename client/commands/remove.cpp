#include <filesystem>
#include <set>

#include "akin/v1/catalog.pb.h"
#include "client/commands/commands.h"
#include "client/options/seed_argument.h"
#include "client/output/listings.h"
#include "common/core/error.h"
#include "common/core/log.h"
#include "common/core/text.h"
#include "indexer/scan/scan.h"

namespace akin {
namespace {

namespace fs = std::filesystem;

/// The tracks of a file or a folder, which may have gone.
std::set<std::string> ids_at(Api& api, const fs::path& path) {
  std::error_code not_a_folder;
  const bool is_folder = fs::is_directory(path, not_a_folder);
  v1::ListTracksRequest request;
  request.set_path(is_folder ? fs::canonical(path) : stored_path(path));
  request.set_page_size(max_results);
  std::set<std::string> ids;
  for (const auto& page : api.pages<v1::ListTracksResponse>(request)) {
    for (const v1::Track& track : page.tracks()) ids.insert(track.id());
  }
  return ids;
}

std::set<std::string> ids_named_by(Api& api, const std::string& argument) {
  if (is_track_id(api, argument)) return {to_utf8(argument)};
  std::set<std::string> ids = argument.empty() ? std::set<std::string>() : ids_at(api, argument);
  if (ids.empty()) {
    throw Error(Error::Kind::not_found,
                "'" + argument + "' is not a track's id, file or folder: nothing was removed");
  }
  return ids;
}

struct Remove {
  std::vector<std::string> targets;

  static CommandInfo info() {
    return {"remove", "Take tracks out of the catalogue; their files are not touched",
            "akin remove 1001 ~/Music/Audiobooks"};
  }

  void declare(Command& command) {
    command.require("TRACK", targets, "Track ids, or the paths of files or folders");
  }

  void run(const Context& context) const {
    const std::unique_ptr<Api> api = context.open_api();
    v1::RemoveTracksRequest request;
    for (const std::string& target : targets) {
      for (const std::string& id : ids_named_by(*api, target)) request.add_ids(id);
    }
    const auto response = api->ask<v1::RemoveTracksResponse>(request);
    context.json ? print_json(response)
                 : log_info("removed " + counted(response.removed(), "track"));
  }
};

}  // namespace

void add_remove(CommandLine& commands) { commands.add<Remove>(); }

}  // namespace akin
