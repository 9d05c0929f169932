#include "server/grpc/grpc_setup.h"

#include <absl/synchronization/mutex.h>
#include <google/protobuf/stubs/logging.h>
#include <grpc/support/log.h>

#include "common/core/log.h"

namespace akin {

void prepare_grpc() {
  // Debian's Abseil would otherwise keep a graph of all locks, under a lock of its own.
  absl::SetMutexDeadlockDetectionMode(absl::OnDeadlockCycle::kIgnore);
  gpr_set_log_function([](gpr_log_func_args* entry) { log_debug(entry->message); });
  google::protobuf::SetLogHandler([](google::protobuf::LogLevel, const char*, int,
                                     const std::string& message) { log_debug(message); });
}

}  // namespace akin
