#pragma once

#include <filesystem>
#include <string_view>

namespace akin {

/// Downloads MusiCNN's weights as its authors published them, and writes them and a manifest into
/// `folder`, as a pretrained network. Throws as `download` does.
void fetch_musicnn(const std::filesystem::path& folder);

/// Without the hash of the weights.
std::string_view musicnn_manifest();

}  // namespace akin
