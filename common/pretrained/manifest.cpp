#include "common/pretrained/manifest.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>
#include <format>

#include "common/core/error.h"
#include "common/core/text.h"
#include "common/pretrained/words.h"

namespace akin {
namespace {

using Json = nlohmann::json;

Error fault(const std::string& problem) { return {Error::Kind::corrupt, problem}; }

std::size_t read_count(const Json& object, const char* name, std::size_t least, std::size_t most) {
  const Json& value = object.at(name);
  if (!value.is_number_unsigned() || value < least || value > most) {
    throw fault(std::format("'{}' must be a whole number from {} to {}", name, least, most));
  }
  return value;
}

MelSettings read_mel(const Json& mel) {
  const MelSettings settings{.sample_rate_hz = read_count(mel, "sample_rate_hz", 8000, 48'000),
                             .fft_size = read_count(mel, "fft_size", 64, 8192),
                             .hop = read_count(mel, "hop", 32, 8192),
                             .bands = read_count(mel, "bands", 1, 512),
                             .gain = mel.at("gain"),
                             .window_frames = read_count(mel, "window_frames", 1, 4096)};
  if (settings.fft_size % 4 != 0) throw fault("'fft_size' must be a multiple of 4");
  if (!std::isfinite(settings.gain) || settings.gain <= 0) throw fault("'gain' must be above 0");
  if (settings.window_seconds() < 0.25 || settings.window_seconds() > 30) {
    throw fault("a window must last from 0.25 to 30 seconds");
  }
  return settings;
}

/// Tags that have one name share its weight.
std::vector<float> read_weights(const Json& by_name, const std::vector<std::string>& tags) {
  std::vector<float> weights(tags.size());
  for (const auto& [name, weight] : by_name.get<std::map<std::string, float>>()) {
    const auto count = std::ranges::count(tags, name);
    if (count == 0) throw fault(std::format("'{}' is given a weight, but is not a tag", name));
    for (std::size_t i = 0; i < tags.size(); ++i) {
      if (tags[i] == name) weights[i] = weight / count;
    }
  }
  return weights;
}

void read_vocabularies(const Json& json, Manifest& manifest) {
  using Entries = std::map<std::string, Json>;
  for (const std::string& tag : manifest.tags) {
    manifest.words[phrase_key(tag)] = read_weights({{tag, 1}}, manifest.tags);
  }
  for (const auto& [phrase, weights] : json.value("words", Entries())) {
    manifest.words[phrase_key(phrase)] = read_weights(weights, manifest.tags);
  }
  for (const auto& [group, words] : json.value("descriptors", Entries())) {
    if (words.empty() || group.contains(' ') || group != phrase_key(group)) {
      throw fault(std::format(
          "the group '{}' needs descriptors, and one lower-case word as its name", group));
    }
    for (const auto& [word, weights] : words.get<Entries>()) {
      manifest.descriptors[group][word] = read_weights(weights, manifest.tags);
    }
  }
}

Manifest read_manifest(const Json& json) {
  Manifest manifest{.name = printable(json.at("name").get<std::string>()),
                    .licence = printable(json.at("licence").get<std::string>()),
                    .weights_hash = json.at("weights_hash"),
                    .mel = read_mel(json.at("mel")),
                    .windows = read_count(json, "windows", 1, 32),
                    .batch = json.contains("batch") ? read_count(json, "batch", 1, 32) : 1,
                    .input = json.at("input"),
                    .embedding_output = json.at("embedding").at("output"),
                    .embedding_size = read_count(json.at("embedding"), "size", 1, 2048),
                    .json = json.dump()};
  if (json.contains("tags")) {
    manifest.tags_output = json["tags"].at("output");
    manifest.tags = json["tags"].at("names");
    if (manifest.tags.empty() || manifest.tags.size() > 1024) {
      throw fault("there must be from 1 to 1024 tags");
    }
  }
  read_vocabularies(json, manifest);
  return manifest;
}

}  // namespace

Manifest parse_manifest(std::string_view json, const std::string& weights_hash) {
  try {
    Json parsed = Json::parse(json);
    parsed.emplace("weights_hash", weights_hash);
    return read_manifest(parsed);
  } catch (const Json::exception& error) {
    throw fault(printable(trim(split_at(error.what(), ']').second)));  // After the error's code.
  }
}

}  // namespace akin
