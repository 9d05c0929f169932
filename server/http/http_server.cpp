#include "server/http/http_server.h"

#include <httplib.h>

#include <thread>

#include "server/http/connection_threads.h"
#include "server/http/hardening.h"
#include "server/http/page.h"
#include "server/http/routes.h"

namespace akin {
namespace {

/// Connections beyond the gate's limits: idle ones, and those being refused.
constexpr std::size_t spare_connections = 256;

constexpr std::size_t calls_per_connection = 10'000;

/// Stopping waits this long for an idle connection.
constexpr time_t idle_seconds = 2;

std::unique_ptr<httplib::Server> make_server(const std::optional<TlsFiles>& tls) {
  if (!tls) return std::make_unique<httplib::Server>();
  return std::make_unique<httplib::SSLServer>(tls->certificate.c_str(), tls->key.c_str());
}

}  // namespace

struct HttpServer::State {
  std::unique_ptr<httplib::Server> server;
  Address address;
  std::jthread listener;
};

HttpServer::HttpServer(Gate& gate, const Address& address, const std::optional<TlsFiles>& tls,
                       std::vector<std::string> allowed_hosts)
    : state_(new State{make_server(tls), address}) {
  httplib::Server& server = *state_->server;
  harden(server);
  add_page(server);
  add_routes(server, gate, std::move(allowed_hosts));
  const std::size_t connections =
      gate.options().max_queries + Gate::max_uploads + spare_connections;
  server.new_task_queue = [connections] { return new ConnectionThreads(connections); };
  server.set_keep_alive_max_count(calls_per_connection);
  server.set_keep_alive_timeout(idle_seconds);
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

HttpServer::~HttpServer() { state_->server->stop(); }

const Address& HttpServer::address() const { return state_->address; }

}  // namespace akin
