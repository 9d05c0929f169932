#pragma once

#include <string>

#include "server/api/methods.h"

// What the server and the client share.

namespace akin {

/// The trailing metadata in which an error's `StatusCode::reason` travels.
constexpr const char* reason_trailer = "akin-reason";

inline std::string grpc_path(const google::protobuf::MethodDescriptor& method) {
  return '/' + method.service()->full_name() + '/' + method.name();
}

/// Call before using gRPC. Its own messages and Protobuf's then go to akin's log, at the debug
/// level: what matters in them also reaches akin as an error.
void prepare_grpc();

}  // namespace akin
