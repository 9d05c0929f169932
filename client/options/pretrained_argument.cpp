#include "client/options/pretrained_argument.h"

#include <fcntl.h>

#include <format>
#include <optional>

#include "client/context.h"
#include "common/core/error.h"
#include "common/core/file_lock.h"
#include "common/core/log.h"
#include "common/workers/child_process.h"

namespace akin {
namespace {

namespace fs = std::filesystem;

std::optional<PretrainedNetwork> load_if_sound(const fs::path& folder) {
  try {
    return PretrainedNetwork::load(folder);
  } catch (const Error&) {
    return std::nullopt;
  }
}

/// It is fetched if it is missing from the cache, or damaged.
PretrainedNetwork cached_musicnn() {
  const fs::path folder = user_folder("XDG_CACHE_HOME", ".cache", "set XDG_CACHE_HOME") / "musicnn";
  if (auto cached = load_if_sound(folder)) return std::move(*cached);
  fs::create_directories(folder);
  const FileLock lock(folder / "fetch.lock");
  if (auto cached = load_if_sound(folder)) return std::move(*cached);  // Another process was first.
  const ChildProcess fetch(Descriptor(sibling_program("akin-fetch"), O_PATH),
                           {"akin-fetch", folder}, Descriptor("/dev/null", O_RDONLY));
  if (!fetch.wait()) {
    throw Error(
        Error::Kind::unavailable,
        "could not fetch the network: try again, or give --pretrained a folder that holds it");
  }
  return PretrainedNetwork::load(folder);
}

PretrainedNetwork network_named(const std::string& argument) {
  if (argument == "recommended" || argument == "musicnn") return cached_musicnn();
  if (fs::is_directory(argument)) return PretrainedNetwork::load(argument);
  throw Error(Error::Kind::invalid_argument,
              std::format("--pretrained takes recommended, musicnn, or a folder with {} and {}, "
                          "and '{}' is none of them",
                          manifest_name, weights_name, argument));
}

}  // namespace

PretrainedNetwork find_network(const std::string& argument) {
  PretrainedNetwork network = network_named(argument);
  log_info(std::format("using the network '{}', whose licence is {}", network.manifest().name,
                       network.manifest().licence));
  return network;
}

}  // namespace akin
