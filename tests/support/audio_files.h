#pragma once

#include <filesystem>
#include <vector>

#include "tests/support/process.h"
#include "tests/support/signals.h"

namespace akin::testing {

/// Writes 32-bit float channels of equal length, with no channel layout. Returns `path`.
std::filesystem::path write_wav(const std::filesystem::path& path,
                                const std::vector<Signal>& channels, int rate_hz = sample_rate_hz);

/// Runs the ffmpeg program with `options` before the output, whose extension picks the format.
/// Returns `to`.
std::filesystem::path convert(const std::filesystem::path& from, const std::filesystem::path& to,
                              const Arguments& options = {});

}  // namespace akin::testing
