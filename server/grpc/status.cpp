#include "server/grpc/status.h"

#include <utility>

namespace akin {
namespace {

/// Where two kinds share a code, the code turns back into the first.
constexpr std::pair<Error::Kind, grpc::StatusCode> codes[] = {
    {Error::Kind::bad_audio, grpc::INVALID_ARGUMENT},  // So that the CLI fails as it does locally.
    {Error::Kind::invalid_argument, grpc::INVALID_ARGUMENT},
    {Error::Kind::not_found, grpc::NOT_FOUND},
    {Error::Kind::conflict, grpc::FAILED_PRECONDITION},
    {Error::Kind::too_large, grpc::RESOURCE_EXHAUSTED},
    {Error::Kind::unavailable, grpc::UNAVAILABLE},
    {Error::Kind::corrupt, grpc::DATA_LOSS},
};

}  // namespace

grpc::Status to_status(const Error& error) {
  for (const auto& [kind, code] : codes) {
    if (kind == error.kind()) return {code, error.what()};
  }
  return {grpc::INTERNAL, error.what()};
}

Error to_error(const grpc::Status& status) {
  for (const auto& [kind, code] : codes) {
    if (code == status.error_code()) return {kind, status.error_message()};
  }
  return {Error::Kind::internal, status.error_message()};
}

}  // namespace akin
