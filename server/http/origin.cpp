#include "server/http/origin.h"

#include <algorithm>

#include "common/core/error.h"
#include "common/core/text.h"
#include "server/api/address.h"

namespace akin {
namespace {

/// A Host header has a port only if that is not the default.
Address host_of(const std::string& header) {
  const bool has_port = header.find(':') != std::string::npos && !header.ends_with(']');
  return parse_address(has_port ? header : header + ":0");
}

}  // namespace

void check_origin(const Provenance& request, std::span<const std::string> allowed_hosts) {
  const std::string host = ascii_lower(request.host);
  if (!host.empty()) {
    const Address address = host_of(host);
    if (!address.is_numeric() && !address.is_loopback() &&
        std::ranges::find(allowed_hosts, address.host, ascii_lower) == allowed_hosts.end()) {
      throw Error(Error::Kind::forbidden, "Host: send a token, or name this host in --allow-host");
    }
  }
  const std::string origin = ascii_lower(request.origin);
  const bool is_own_origin =
      origin.empty() || origin == "http://" + host || origin == "https://" + host;
  const bool is_own_site = request.fetch_site.empty() || request.fetch_site == "same-origin" ||
                           request.fetch_site == "none";
  if (!is_own_origin || !is_own_site) {
    throw Error(Error::Kind::forbidden, "Origin: a page from another origin needs a token");
  }
}

}  // namespace akin
