#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace akin {

/// How a network's input is made from a signal: log10(1 + `gain` x) of the power x in mel bands.
struct MelSettings {
  std::size_t sample_rate_hz = 0;
  std::size_t fft_size = 0;
  std::size_t hop = 0;
  std::size_t bands = 0;
  float gain = 0;
  std::size_t window_frames = 0;  ///< How many frames the network hears at a time.

  std::size_t window_samples() const { return (window_frames - 1) * hop + fft_size; }
  /// From one window to the next, when they are laid end to end.
  double window_seconds() const { return 1.0 * window_frames * hop / sample_rate_hz; }
};

/// Words, each with a weight for every one of a network's tags.
using Vocabulary = std::map<std::string, std::vector<float>, std::less<>>;

/// What akin must know of a pretrained network. docs/pretrained.md describes each field.
struct Manifest {
  std::string name;
  std::string licence;
  std::string weights_hash;

  MelSettings mel;
  std::size_t windows = 0;  ///< The most that are heard of a track.
  std::size_t batch = 0;    ///< The most that are given to the network at once.

  std::string input;
  std::string embedding_output;
  std::size_t embedding_size = 0;
  std::string tags_output;  ///< Empty if the network has no tags.
  std::vector<std::string> tags;

  Vocabulary words;  ///< The tags and other phrases, as `phrase_key` gives them.
  std::map<std::string, Vocabulary> descriptors;

  std::string json;  ///< All of it, in one spelling.
};

/// `weights_hash` is filled in if the text has none. Throws `corrupt`, and names the fault.
Manifest parse_manifest(std::string_view json, const std::string& weights_hash = "");

}  // namespace akin
