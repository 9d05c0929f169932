#pragma once

#include <memory>
#include <string>

#include "server/service/api.h"

namespace akin {

/// Serves an `Api` over gRPC, with the standard health and reflection services, until destroyed.
class GrpcServer {
 public:
  /// Listens on `address`, as HOST:PORT, where port 0 picks a free one. `api` must outlive the
  /// server. Throws `unavailable` if the address cannot be had.
  GrpcServer(Api& api, const std::string& address);

  /// Refuses new calls, and gives running ones some seconds to finish.
  ~GrpcServer();

  int port() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace akin
