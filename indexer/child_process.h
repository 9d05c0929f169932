#pragma once

#include <sys/types.h>

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "common/core/descriptor.h"

namespace akin {

/// The running program, even if its file has since been replaced.
inline const std::filesystem::path own_program = "/proc/self/exe";

/// A process that is killed, if it is still running, when this is destroyed.
class ChildProcess {
 public:
  /// `input` becomes its standard input. Throws `unavailable` or `not_found`.
  ChildProcess(const std::filesystem::path& program, std::vector<std::string> arguments,
               const Descriptor& input);
  ChildProcess(const ChildProcess&) = delete;
  ChildProcess& operator=(const ChildProcess&) = delete;
  ~ChildProcess();

  /// To a nice value from 1 to 19.
  void lower_priority(int niceness) const;

  /// Whether it succeeded, or nothing while it is still running.
  std::optional<bool> outcome() const;

 private:
  pid_t id_ = 0;
};

/// For a child to call. It is killed when the thread that started it ends, however that happens.
void end_with_parent();

}  // namespace akin
