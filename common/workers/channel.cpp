#include "common/workers/channel.h"

#include <sys/socket.h>
#include <unistd.h>

#include <cerrno>
#include <cstdint>

#include "common/core/error.h"

namespace akin {
namespace {

/// Whether a transfer moved any bytes.
bool progressed(ssize_t result) {
  if (result < 0 && errno == EAGAIN) {
    throw Error(Error::Kind::decoder_failed, "the decoder stopped making progress");
  }
  return result > 0;
}

}  // namespace

void Channel::set_timeout(std::chrono::milliseconds timeout) {
  const timeval limit{.tv_sec = timeout.count() / 1000, .tv_usec = timeout.count() % 1000 * 1000};
  for (const int direction : {SO_RCVTIMEO, SO_SNDTIMEO}) {
    if (::setsockopt(socket_.number(), SOL_SOCKET, direction, &limit, sizeof limit) != 0) {
      throw_errno("cannot set a worker's timeout");
    }
  }
}

bool Channel::send(ByteView message) {
  const std::uint32_t size = message.size();
  return send_all(std::as_bytes(std::span(&size, 1))) && send_all(message);
}

std::optional<Bytes> Channel::receive() {
  std::uint32_t size = 0;
  if (!receive_all(std::as_writable_bytes(std::span(&size, 1)))) return std::nullopt;
  Bytes message(size);
  if (!receive_all(message)) return std::nullopt;
  return message;
}

bool Channel::send_all(ByteView bytes) {
  while (!bytes.empty()) {
    const ssize_t sent =
        TEMP_FAILURE_RETRY(::send(socket_.number(), bytes.data(), bytes.size(), MSG_NOSIGNAL));
    if (!progressed(sent)) return false;
    bytes = bytes.subspan(sent);
  }
  return true;
}

bool Channel::receive_all(std::span<std::byte> bytes) {
  while (!bytes.empty()) {
    const ssize_t got = TEMP_FAILURE_RETRY(::recv(socket_.number(), bytes.data(), bytes.size(), 0));
    if (!progressed(got)) return false;
    bytes = bytes.subspan(got);
  }
  return true;
}

}  // namespace akin
