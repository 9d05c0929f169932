#include "server/api/status_codes.h"

#include <algorithm>
#include <array>

#include "akin/v1/search.pb.h"
#include "common/core/log.h"
#include "common/core/text.h"

namespace akin {
namespace {

using enum Error::Kind;

/// Where kinds share a gRPC code, it turns back into the first. Any other turns into the last.
constexpr auto codes = std::to_array<StatusCode>({
    {cancelled, "cancelled", "CANCELLED", 1, 499},
    {bad_audio, "bad_audio", "INVALID_ARGUMENT", 3, 400},
    {invalid_argument, "invalid_argument", "INVALID_ARGUMENT", 3, 400},
    {not_found, "not_found", "NOT_FOUND", 5, 404},
    {forbidden, "forbidden", "PERMISSION_DENIED", 7, 403},
    {overloaded, "overloaded", "RESOURCE_EXHAUSTED", 8, 429},
    {too_large, "too_large", "RESOURCE_EXHAUSTED", 8, 413},
    {conflict, "conflict", "FAILED_PRECONDITION", 9, 409},
    {decoder_failed, "decoder_failed", "ABORTED", 10, 422},
    {unavailable, "unavailable", "UNAVAILABLE", 14, 503},
    {corrupt, "corrupt", "DATA_LOSS", 15, 500},
    {unauthenticated, "unauthenticated", "UNAUTHENTICATED", 16, 401},
    {internal, "internal", "INTERNAL", 13, 500},
});

}  // namespace

const StatusCode& status_code(Error::Kind kind) {
  return *std::ranges::find(codes.begin(), codes.end() - 1, kind, &StatusCode::kind);
}

Error::Kind kind_of_grpc_status(int code, std::string_view reason) {
  const auto fits = [&](const StatusCode& one) {
    return reason.empty() ? one.grpc == code : one.reason == reason;
  };
  return std::find_if(codes.begin(), codes.end() - 1, fits)->kind;
}

v1::Failure to_failure(const Error& error) {
  v1::Failure failure;
  failure.set_code(std::string(status_code(error.kind()).name));
  failure.set_message(to_utf8(error.what()));
  return failure;
}

Error to_error(const std::exception& failure) {
  if (const auto* error = dynamic_cast<const Error*>(&failure)) return *error;
  log_error(failure.what());
  return {internal, "the server failed; its log has the cause"};
}

}  // namespace akin
