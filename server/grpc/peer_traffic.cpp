#include "server/grpc/peer_traffic.h"

#include <linux/tcp.h>
#include <netdb.h>
#include <netinet/in.h>
#include <sys/socket.h>

#include <array>
#include <filesystem>

#include "common/core/text.h"

namespace akin {
namespace {

/// Empty for any other kind of descriptor.
std::string peer_port(int socket) {
  sockaddr_storage storage{};
  socklen_t size = sizeof storage;
  auto* address = reinterpret_cast<sockaddr*>(&storage);
  std::array<char, NI_MAXSERV> port{};
  if (::getpeername(socket, address, &size) == 0 && address->sa_family != AF_UNIX) {
    ::getnameinfo(address, size, nullptr, 0, port.data(), port.size(), NI_NUMERICSERV);
  }
  return port.data();
}

}  // namespace

// By port alone, since a host can be written in several ways. At worst, a caller is credited with
// the traffic of another that has the same port.
std::uint64_t bytes_moved_with(const std::string& peer) {
  const std::string port = peer.substr(peer.rfind(':') + 1);
  std::uint64_t bytes = 0;
  std::error_code ignored;
  for (const auto& entry : std::filesystem::directory_iterator("/proc/self/fd", ignored)) {
    const int socket = parse_number<int>(entry.path().filename().native()).value_or(-1);
    tcp_info traffic{};
    socklen_t size = sizeof traffic;
    if (peer_port(socket) == port &&
        ::getsockopt(socket, IPPROTO_TCP, TCP_INFO, &traffic, &size) == 0) {
      bytes += traffic.tcpi_bytes_received + traffic.tcpi_bytes_acked;
    }
  }
  return bytes;
}

}  // namespace akin
