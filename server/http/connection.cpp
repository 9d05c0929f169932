#include "server/http/connection.h"

#include <poll.h>

#include <algorithm>
#include <utility>

namespace akin {
namespace {

constexpr std::size_t max_head_bytes = 64 << 10;

constexpr std::chrono::hours longest_listening_pause(12);

/// A wait looks this often at whether the server is stopping.
constexpr int poll_milliseconds = 100;

thread_local Connection* served = nullptr;

BIO* open_transport(socket_t socket, SSL_CTX* tls) {
  BIO_socket_nbio(socket, 1);
  BIO* plain = BIO_new_socket(socket, BIO_CLOSE);
  return tls == nullptr ? plain : BIO_push(BIO_new_ssl(tls, /*client=*/0), plain);
}

}  // namespace

Connection::Connection(socket_t socket, SSL_CTX* tls, const std::atomic<Clock::time_point>& closing)
    : socket_(socket),
      closing_(closing),
      transport_(open_transport(socket, tls)),
      buffered_(BIO_push(BIO_new(BIO_f_buffer()), transport_), BIO_free_all) {
  served = this;
}

Connection::~Connection() { served = nullptr; }

Connection& Connection::current() { return *served; }

void Connection::expect_head() {
  phase_ = Phase::idle;
  head_bytes_ = 0;
  longest_pause_ = Pace::patience;
  pace_ = {};
}

void Connection::expect_body() {
  phase_ = Phase::body;
  pace_ = {};
}

void Connection::allow_long_pauses() { longest_pause_ = longest_listening_pause; }

bool Connection::has_ended() const {
  pollfd caller{.fd = socket_, .events = POLLRDHUP};
  return Clock::now() > closing_.load() || ::poll(&caller, 1, 0) > 0;
}

ssize_t Connection::read(char* out, std::size_t size) {
  // After a failure, the rest of a body must not be taken for another request.
  const ssize_t count = failed_ ? -1 : receive(out, size);
  failed_ = count <= 0;
  return count;
}

ssize_t Connection::receive(char* out, std::size_t size) {
  if (head_bytes_ > max_head_bytes) return -1;
  int count = 0;
  while ((count = BIO_read(buffered_.get(), out, size)) <= 0) {
    if (!await(buffered_.get(), pace_.deadline())) return count;
  }
  if (phase_ == Phase::body) {
    pace_.count_progress(count);
    return Clock::now() > closing_.load() ? -1 : count;
  }
  if (std::exchange(phase_, Phase::head) == Phase::idle) pace_ = {};
  head_bytes_ += count;
  return count;
}

ssize_t Connection::write(const char* data, std::size_t size) {
  const Clock::time_point deadline = Clock::now() + longest_pause_;
  int count = 0;
  while ((count = BIO_write(transport_, data, size)) <= 0) {
    if (!await(transport_, deadline)) return -1;
  }
  return count;
}

bool Connection::await(BIO* bio, Clock::time_point deadline) const {
  if (!BIO_should_retry(bio)) return false;
  pollfd wanted{.fd = socket_, .events = BIO_should_write(bio) ? short{POLLOUT} : short{POLLIN}};
  while (true) {
    const Clock::time_point closing = closing_;
    const bool is_unwanted = phase_ == Phase::idle && closing != Clock::time_point::max();
    if (is_unwanted || Clock::now() > std::min(deadline, closing)) return false;
    if (::poll(&wanted, 1, poll_milliseconds) > 0) return true;
  }
}

}  // namespace akin
