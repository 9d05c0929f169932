#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "common/core/error.h"

namespace akin {

struct Address {
  std::string host;  ///< A name or an IP address, without brackets.
  std::uint16_t port = 0;

  /// Whether only this machine can reach it.
  bool is_loopback() const;

  /// Whether the host is an IP address, and not a name.
  bool is_numeric() const;
};

/// Reads HOST:PORT, where an IPv6 host is in brackets. Throws `invalid_argument`.
Address parse_address(std::string_view text);

std::string to_string(const Address& address);

/// The error for a server that could not start.
Error cannot_listen(const Address& address, bool with_tls);

}  // namespace akin
