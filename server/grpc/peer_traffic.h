#pragma once

#include <cstdint>
#include <string>

namespace akin {

/// How many bytes have moved, both ways, on the connection with a caller, or 0 if it has closed.
/// `peer` is as gRPC gives it: "ipv4:HOST:PORT" or "ipv6:[HOST]:PORT". gRPC says nothing of a
/// message until all of it has come, so only the kernel can tell a slow caller from an idle one.
std::uint64_t bytes_moved_with(const std::string& peer);

}  // namespace akin
