#pragma once

#include <exception>
#include <string_view>

#include "common/core/error.h"

namespace akin {

/// How a kind of error travels.
struct StatusCode {
  Error::Kind kind;
  std::string_view name;  ///< gRPC's.
  int grpc;
  int http;
};

const StatusCode& status_code(Error::Kind kind);

Error::Kind kind_of_grpc_code(int code);

/// What a caller is told about an exception. One that is not an `Error` goes only to the log.
Error to_error(const std::exception& failure);

}  // namespace akin
