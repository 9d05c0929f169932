#include "server/grpc/grpc_log.h"

#include <google/protobuf/stubs/logging.h>
#include <grpc/support/log.h>

#include "common/core/log.h"

namespace akin {

void route_grpc_log() {
  gpr_set_log_function([](gpr_log_func_args* entry) { log_debug(entry->message); });
  google::protobuf::SetLogHandler([](google::protobuf::LogLevel, const char*, int,
                                     const std::string& message) { log_debug(message); });
}

}  // namespace akin
