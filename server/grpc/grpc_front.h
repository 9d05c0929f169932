#pragma once

#include <grpcpp/impl/service_type.h>

#include <deque>
#include <string>

#include "server/service/gate.h"

namespace akin {

/// Passes every call in the API to the gate. Generated code would parse each request before the
/// gate had seen its caller or its size.
class GrpcFront final : public grpc::Service {
 public:
  /// `gate` must outlive it.
  explicit GrpcFront(Gate& gate);

 private:
  std::deque<std::string> paths_;  // gRPC keeps pointers to them.
};

}  // namespace akin
