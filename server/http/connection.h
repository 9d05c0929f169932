#pragma once

#include <httplib.h>

#include <atomic>
#include <chrono>
#include <memory>
#include "server/gate/pace.h"

namespace akin {

/// One caller's socket, plain or TLS, with the bounds that the library's own lacks: on the size of
/// a request's head, on how slowly a request may arrive, and on outlasting the server.
class Connection final : public httplib::Stream {
 public:
  using Clock = Pace::Clock;

  /// Takes over `socket`. `tls` may be null. `closing` is when all work must end: never, until the
  /// server is told to stop.
  Connection(socket_t socket, SSL_CTX* tls, const std::atomic<Clock::time_point>& closing);
  Connection(const Connection&) = delete;
  Connection& operator=(const Connection&) = delete;
  ~Connection() override;

  /// The one that this thread is serving.
  static Connection& current();

  void expect_head();
  void expect_body();
  /// For this answer alone. A player reads only as fast as it plays, and not at all when paused.
  void allow_long_pauses();

  /// Whether the caller has hung up, or the server's time is over. Any thread may ask.
  bool has_ended() const;

  bool is_readable() const override { return true; }
  bool is_writable() const override { return !has_ended(); }
  ssize_t read(char* out, std::size_t size) override;
  ssize_t write(const char* data, std::size_t size) override;
  void get_remote_ip_and_port(std::string& /*ip*/, int& /*port*/) const override {}
  void get_local_ip_and_port(std::string& /*ip*/, int& /*port*/) const override {}
  socket_t socket() const override { return socket_; }

 private:
  enum class Phase { idle, head, body };

  ssize_t receive(char* out, std::size_t size);

  /// Whether to try again what `bio` could not do at once. Waits until that may work.
  bool await(BIO* bio, Clock::time_point deadline) const;

  const socket_t socket_;
  const std::atomic<Clock::time_point>& closing_;
  BIO* transport_;
  std::unique_ptr<BIO, void (*)(BIO*)> buffered_;  // Owns the transport, which owns the socket.

  Phase phase_ = Phase::idle;
  bool failed_ = false;
  std::size_t head_bytes_ = 0;
  Pace pace_;                                       // Of the request.
  Clock::duration longest_pause_ = Pace::patience;  // In taking the answer.
};

}  // namespace akin
