#include "common/pretrained/pretrained_network.h"

#include <format>
#include <ranges>
#include <utility>

#include "common/core/error.h"
#include "common/core/hash.h"
#include "common/core/mapped_file.h"

namespace akin {

PretrainedNetwork::PretrainedNetwork(Manifest manifest, std::filesystem::path weights_file)
    : manifest_(std::make_shared<Manifest>(std::move(manifest))),
      weights_file_(std::move(weights_file)) {}

PretrainedNetwork PretrainedNetwork::load(const std::filesystem::path& folder) {
  const std::filesystem::path manifest_file = folder / manifest_name;
  const std::filesystem::path weights_file = std::filesystem::absolute(folder / weights_name);
  const std::string json = read_whole_file(manifest_file);
  const MappedFile weights(weights_file);
  if (weights.bytes().size() > max_weights_bytes) {
    throw Error(Error::Kind::too_large,
                std::format("{} is over {} MiB", weights_file.string(), max_weights_bytes >> 20));
  }
  const std::string hash = to_hex(hash_bytes(weights.bytes()));
  Manifest manifest;
  try {
    manifest = parse_manifest(json, hash);
  } catch (const Error& error) {
    throw Error(error.kind(), manifest_file.string() + ": " + error.what());
  }
  if (manifest.weights_hash != hash) {
    throw Error(Error::Kind::corrupt,
                weights_file.string() + " is damaged, or is not the file that its manifest names");
  }
  return {std::move(manifest), weights_file};
}

Bytes PretrainedNetwork::read_weights() const {
  if (std::filesystem::exists(weights_file_)) {
    const MappedFile file(weights_file_);
    if (to_hex(hash_bytes(file.bytes())) == manifest().weights_hash) {
      return std::ranges::to<Bytes>(file.bytes());
    }
  }
  throw Error(Error::Kind::corrupt,
              std::format("the weights in {} are missing or damaged: give the network '{}' to "
                          "`akin index --pretrained` again",
                          weights_file_.string(), manifest().name));
}

std::string PretrainedNetwork::description() const {
  return std::format("the network '{}' (weights {}, manifest {:.8})", manifest().name,
                     manifest().weights_hash,
                     to_hex(hash_bytes(std::as_bytes(std::span(manifest().json)))));
}

}  // namespace akin
