#pragma once

#include <grpcpp/support/status.h>

#include "common/core/error.h"

// Errors on the wire, both ways.

namespace akin {

grpc::Status to_status(const Error& error);
Error to_error(const grpc::Status& status);

}  // namespace akin
