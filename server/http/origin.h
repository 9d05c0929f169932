#pragma once

#include <span>
#include <string>
#include <string_view>

namespace akin {

/// The headers that say where a request was aimed and which page sent it. Any may be empty.
struct Provenance {
  std::string_view host;
  std::string_view origin;
  std::string_view fetch_site;  ///< Sec-Fetch-Site, which browsers also send where Origin is not.
};

/// Keeps other people's web pages from using a visitor's browser to reach a server that needs no
/// token. Throws `forbidden` for a request from another origin, or under a host name that is not
/// `localhost` or among `allowed_hosts`, since its owner could have pointed it here.
void check_origin(const Provenance& request, std::span<const std::string> allowed_hosts);

}  // namespace akin
