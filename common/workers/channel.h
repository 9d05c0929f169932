#pragma once

#include <chrono>
#include <optional>
#include <utility>

#include "common/core/blocks.h"
#include "common/core/descriptor.h"

namespace akin {

/// Whole messages, both ways, over a stream socket between two processes.
class Channel {
 public:
  explicit Channel(Descriptor socket) : socket_(std::move(socket)) {}

  /// Makes each later `send` and `receive` throw `decoder_failed` if the other end stalls this
  /// long.
  void set_timeout(std::chrono::milliseconds timeout);

  /// False if the other end has gone.
  bool send(ByteView message);

  /// Nothing if the other end has gone.
  std::optional<Bytes> receive();

 private:
  bool send_all(ByteView bytes);
  bool receive_all(std::span<std::byte> bytes);

  Descriptor socket_;
};

}  // namespace akin
