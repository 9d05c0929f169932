#pragma once

namespace akin {

/// Call before using gRPC. Its own messages and Protobuf's then go to akin's log, at the debug
/// level: what matters in them also reaches akin as an error.
void prepare_grpc();

}  // namespace akin
