#include "server/web/web_assets.h"

namespace akin {

const std::map<std::string_view, std::string_view>& web_assets() {
  static const std::map<std::string_view, std::string_view> assets = {
#include "web_assets.inc"
  };
  return assets;
}

}  // namespace akin
