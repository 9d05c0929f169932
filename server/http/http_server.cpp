#include "server/http/http_server.h"

#include <httplib.h>

#include <thread>

#include "server/http/connection.h"
#include "server/http/connection_threads.h"
#include "server/http/hardening.h"
#include "server/http/page.h"
#include "server/http/routes.h"

namespace akin {
namespace {

/// Connections beyond the gate's limits: idle ones, and those being refused.
constexpr std::size_t spare_connections = 256;

constexpr std::size_t calls_per_connection = 10'000;

using Clock = Connection::Clock;

/// Serves each socket through a `Connection`.
class BoundedServer final : public httplib::Server {
 public:
  explicit BoundedServer(const std::optional<TlsFiles>& tls) {
    if (!tls) return;
    tls_.emplace(tls->certificate.c_str(), tls->key.c_str());
    // So that a long answer to a slow caller is seen to make progress.
    if (tls_->is_valid()) SSL_CTX_set_mode(tls_->ssl_context(), SSL_MODE_ENABLE_PARTIAL_WRITE);
  }

  bool is_valid() const override { return !tls_ || tls_->is_valid(); }

  void begin_draining() {
    if (is_draining()) return;
    closing_ = Clock::now() + Gate::drain_time;
    stop();
  }

 private:
  bool is_draining() const { return closing_.load() != Clock::time_point::max(); }

  bool process_and_close_socket(socket_t socket) override {
    Connection connection(socket, tls_ ? tls_->ssl_context() : nullptr, closing_);
    bool closed = false;
    for (std::size_t left = calls_per_connection; left > 0 && !closed && !is_draining(); --left) {
      connection.expect_head();
      if (!process_request(connection, left == 1, closed,
                           [&](auto&) { connection.expect_body(); })) {
        return false;
      }
    }
    return true;
  }

  std::optional<httplib::SSLServer> tls_;  // Only for the context that it sets up.
  std::atomic<Clock::time_point> closing_ = Clock::time_point::max();
};

}  // namespace

struct HttpServer::State {
  BoundedServer server;
  Address address;
  std::jthread listener;
};

HttpServer::HttpServer(Gate& gate, const Address& address, const std::optional<TlsFiles>& tls,
                       std::vector<std::string> allowed_hosts)
    : state_(new State{BoundedServer(tls), address}) {
  httplib::Server& server = state_->server;
  harden(server);
  add_page(server);
  add_routes(server, gate, std::move(allowed_hosts));
  const std::size_t connections = gate.max_calls() + Gate::max_listeners + spare_connections;
  server.new_task_queue = [connections] { return new ConnectionThreads(connections); };
  server.set_keep_alive_max_count(calls_per_connection);
  server.set_keep_alive_timeout(Pace::patience.count());
  server.set_tcp_nodelay(true);

  // The library's own options would let two servers share a port.
  socket_t listening = INVALID_SOCKET;
  server.set_socket_options([&listening](socket_t socket) {
    const int on = 1;
    ::setsockopt(listening = socket, SOL_SOCKET, SO_REUSEADDR, &on, sizeof on);
  });
  const int port = address.port == 0 ? server.bind_to_any_port(address.host)
                   : server.bind_to_port(address.host, address.port) ? address.port
                                                                     : -1;
  if (port < 0) throw cannot_listen(address, tls.has_value());
  ::listen(listening, SOMAXCONN);  // Its backlog of 5 would drop connections in any burst.
  state_->address.port = port;

  state_->listener = std::jthread([&server] { server.listen_after_bind(); });
  while (!server.is_running()) std::this_thread::yield();  // Until then, `stop` would do nothing.
}

HttpServer::~HttpServer() { stop(); }

void HttpServer::stop() { state_->server.begin_draining(); }

const Address& HttpServer::address() const { return state_->address; }

}  // namespace akin
