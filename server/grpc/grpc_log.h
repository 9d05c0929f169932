#pragma once

namespace akin {

/// Sends gRPC's and Protobuf's own messages to akin's log, at the debug level. What matters in them
/// also reaches akin as an error.
void route_grpc_log();

}  // namespace akin
