#pragma once

#include <map>
#include <string_view>

namespace akin {

/// The pages, modules and style sheets of server/web, by their paths there.
const std::map<std::string_view, std::string_view>& web_assets();

}  // namespace akin
