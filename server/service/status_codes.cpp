#include "server/service/status_codes.h"

#include <algorithm>
#include <array>

#include "common/core/log.h"

namespace akin {
namespace {

using enum Error::Kind;

/// Where kinds share a gRPC code, it turns back into the first. Any other turns into the last.
constexpr auto codes = std::to_array<StatusCode>({
    {cancelled, "CANCELLED", 1, 499},
    {bad_audio, "INVALID_ARGUMENT", 3, 400},
    {invalid_argument, "INVALID_ARGUMENT", 3, 400},
    {not_found, "NOT_FOUND", 5, 404},
    {forbidden, "PERMISSION_DENIED", 7, 403},
    {overloaded, "RESOURCE_EXHAUSTED", 8, 429},
    {too_large, "RESOURCE_EXHAUSTED", 8, 413},
    {conflict, "FAILED_PRECONDITION", 9, 409},
    {decoder_failed, "ABORTED", 10, 422},
    {unavailable, "UNAVAILABLE", 14, 503},
    {corrupt, "DATA_LOSS", 15, 500},
    {unauthenticated, "UNAUTHENTICATED", 16, 401},
    {internal, "INTERNAL", 13, 500},
});

}  // namespace

const StatusCode& status_code(Error::Kind kind) {
  return *std::ranges::find(codes.begin(), codes.end() - 1, kind, &StatusCode::kind);
}

Error::Kind kind_of_grpc_code(int code) {
  return std::ranges::find(codes.begin(), codes.end() - 1, code, &StatusCode::grpc)->kind;
}

Error to_error(const std::exception& failure) {
  if (const auto* error = dynamic_cast<const Error*>(&failure)) return *error;
  log_error(failure.what());
  return {internal, "the server failed; its log has the cause"};
}

}  // namespace akin
