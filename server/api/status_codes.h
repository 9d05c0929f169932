#pragma once

#include <exception>
#include <string_view>

#include "common/core/error.h"

namespace akin {

namespace v1 {
class Failure;
}

/// How a kind of error travels.
struct StatusCode {
  Error::Kind kind;
  std::string_view reason;  ///< The kind's own name, since kinds share codes.
  std::string_view name;    ///< gRPC's.
  int grpc;
  int http;
};

const StatusCode& status_code(Error::Kind kind);

/// By `reason`, or by `code` if the error came from gRPC itself, and so has none.
Error::Kind kind_of_grpc_status(int code, std::string_view reason);

v1::Failure to_failure(const Error& error);

/// What a caller is told about an exception. One that is not an `Error` goes only to the log.
Error to_error(const std::exception& failure);

}  // namespace akin
