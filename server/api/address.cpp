#include "server/api/address.h"

#include <arpa/inet.h>

#include <format>

#include "common/core/text.h"

namespace akin {

bool Address::is_loopback() const {
  in_addr v4{};
  in6_addr v6{};
  if (::inet_pton(AF_INET, host.c_str(), &v4) == 1) return ntohl(v4.s_addr) >> 24 == IN_LOOPBACKNET;
  if (::inet_pton(AF_INET6, host.c_str(), &v6) == 1) return IN6_IS_ADDR_LOOPBACK(&v6);
  return host == "localhost";
}

bool Address::is_numeric() const {
  in6_addr bytes{};
  return ::inet_pton(AF_INET, host.c_str(), &bytes) == 1 ||
         ::inet_pton(AF_INET6, host.c_str(), &bytes) == 1;
}

Address parse_address(std::string_view text) {
  const std::size_t colon = text.rfind(':');
  std::string_view host = text.substr(0, colon);
  if (host.starts_with('[') && host.ends_with(']')) host = host.substr(1, host.size() - 2);
  const auto port = parse_number<std::uint16_t>(text.substr(colon + 1));
  if (colon == std::string_view::npos || host.empty() || !port) {
    throw Error(Error::Kind::invalid_argument,
                std::format("'{}' is not HOST:PORT, such as 127.0.0.1:50051", text));
  }
  return {std::string(host), *port};
}

std::string to_string(const Address& address) {
  const bool is_ipv6 = address.host.find(':') != std::string::npos;
  return std::format("{}:{}", is_ipv6 ? '[' + address.host + ']' : address.host, address.port);
}

Error cannot_listen(const Address& address, bool with_tls) {
  return {Error::Kind::unavailable,
          std::format("cannot listen on {}: it is in use, or not an address of this machine{}",
                      to_string(address),
                      with_tls ? ", or the TLS files are not a PEM certificate and its key" : "")};
}

}  // namespace akin
