#pragma once

#include <memory>
#include <optional>

#include "server/api/address.h"
#include "server/api/tls.h"
#include "server/gate/gate.h"

namespace akin {

/// Serves gRPC, with the standard health and reflection services, until destroyed. Those two need
/// no token.
class GrpcServer {
 public:
  /// Port 0 picks a free one. `gate` must outlive the server. Throws `unavailable` if the address
  /// cannot be had.
  GrpcServer(Gate& gate, const Address& address, const std::optional<TlsFiles>& tls);

  /// Refuses new calls, and gives running ones some seconds to finish.
  ~GrpcServer();

  const Address& address() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace akin
