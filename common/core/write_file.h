#pragma once

#include <filesystem>
#include <functional>
#include <ostream>

namespace akin {

/// Makes or replaces a file with what `write` puts in it. Throws `unavailable` or `not_found`.
void write_to_file(const std::filesystem::path& path,
                   const std::function<void(std::ostream&)>& write);

}  // namespace akin
