#pragma once

#include <filesystem>
#include <memory>
#include <string>

#include "common/core/blocks.h"
#include "common/pretrained/manifest.h"

namespace akin {

constexpr const char* manifest_name = "manifest.json";
constexpr const char* weights_name = "network.onnx";

/// They must fit in a part file's header.
constexpr std::size_t max_weights_bytes = std::size_t{200} << 20;

/// A pretrained network, and where a copy of its weights is. It is cheap to copy.
class PretrainedNetwork {
 public:
  PretrainedNetwork(Manifest manifest, std::filesystem::path weights_file);

  /// The network in a folder that holds its manifest and its weights. Throws `not_found`,
  /// `too_large` or `corrupt`.
  static PretrainedNetwork load(const std::filesystem::path& folder);

  const Manifest& manifest() const { return *manifest_; }
  const std::filesystem::path& weights_file() const { return weights_file_; }

  /// Throws `corrupt` if they are missing, or are not those that the manifest names.
  Bytes read_weights() const;

  /// As in "the network 'musicnn' (weights 4f0c..., manifest 91ab...)".
  std::string description() const;

  /// Wherever their weights are.
  bool operator==(const PretrainedNetwork& other) const {
    return manifest().json == other.manifest().json;
  }

 private:
  std::shared_ptr<const Manifest> manifest_;
  std::filesystem::path weights_file_;
};

}  // namespace akin
