#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "server/api/address.h"
#include "server/api/tls.h"
#include "server/gate/gate.h"

namespace akin {

/// Serves the API as HTTP and JSON, with audio, health and metrics, until destroyed.
class HttpServer {
 public:
  /// Port 0 picks a free one. `gate` must outlive the server. `allowed_hosts` are as for
  /// `check_origin`. Throws `unavailable` if the address cannot be had.
  HttpServer(Gate& gate, const Address& address, const std::optional<TlsFiles>& tls,
             std::vector<std::string> allowed_hosts);

  /// Stops, and waits for the calls in progress.
  ~HttpServer();

  /// Refuses new calls, and gives those in progress `Gate::drain_time`. It does not wait.
  void stop();

  const Address& address() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace akin
