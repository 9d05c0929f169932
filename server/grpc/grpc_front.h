#pragma once

#include <google/protobuf/descriptor.h>
#include <grpcpp/impl/service_type.h>

#include <deque>
#include <string>

#include "server/service/gate.h"

namespace akin {

/// Passes the calls of one service to the gate. Generated code would parse each request before the
/// gate had seen its caller or its size.
class GrpcFront final : public grpc::Service {
 public:
  /// `gate` must outlive it.
  GrpcFront(Gate& gate, const google::protobuf::ServiceDescriptor& service);

 private:
  std::deque<std::string> paths_;  // gRPC keeps pointers to them.
};

}  // namespace akin
