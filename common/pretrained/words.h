#pragma once

#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "common/pretrained/manifest.h"

// Between words and the tags of a pretrained network.

namespace akin {

/// The words of `phrase`, case-folded, with one space between them and no punctuation.
std::string phrase_key(std::string_view phrase);

/// A weight for each of the network's tags, which together stand for `text`. Each phrase in it
/// counts alike. Throws `invalid_argument` if the network does not know some of the words, and
/// names those that it does.
std::vector<float> weigh_tags(const Manifest& manifest, std::string_view text);

/// A descriptor is metadata, whose name is this and then its group.
constexpr const char* descriptor_prefix = "heard_";

/// By name, the descriptor in each group that fits a track best.
std::map<std::string, std::string> choose_descriptors(const Manifest& manifest,
                                                      std::span<const float> tag_probabilities);

}  // namespace akin
