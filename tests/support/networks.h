#pragma once

#include <filesystem>
#include <string>

namespace akin::testing {

/// Writes a tiny network into `folder`, and returns that. Its embedding is the mean of each of 8
/// mel bands. Its tags are `low` and `high`, for sound under and over 1 kHz, and the descriptors in
/// the group `pitch` are those too.
std::filesystem::path write_network(const std::filesystem::path& folder,
                                    const std::string& name = "tiny");

/// Whether akin was built with ONNX Runtime.
bool can_run_networks();

}  // namespace akin::testing
