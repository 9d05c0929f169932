#pragma once

#include <map>
#include <string_view>

namespace akin {

/// The bundles and static files of the page and the reports, by file name.
const std::map<std::string_view, std::string_view>& web_assets();

}  // namespace akin
