#pragma once

#include <sys/types.h>

#include <filesystem>
#include <optional>
#include <stop_token>
#include <string>
#include <vector>

#include "common/core/descriptor.h"

namespace akin {

/// One of akin's programs, which stand in one folder with the running one.
std::filesystem::path sibling_program(std::string_view name);

/// A process that is killed, if it is still running, when this is destroyed.
class ChildProcess {
 public:
  /// Runs the open file `program`, with `input` as its standard input. The first of `arguments` is
  /// its name. Throws `unavailable` or `not_found`.
  ChildProcess(const Descriptor& program, std::vector<std::string> arguments,
               const Descriptor& input);
  ChildProcess(const ChildProcess&) = delete;
  ChildProcess& operator=(const ChildProcess&) = delete;
  ~ChildProcess();

  /// To a nice value from 1 to 19.
  void lower_priority(int niceness) const;

  /// Whether it succeeded, or nothing while it is still running.
  std::optional<bool> outcome() const;

  /// Whether it succeeded, once it has ended.
  bool wait() const;

 private:
  std::optional<bool> ask_for_outcome(int flags) const;

  pid_t id_ = 0;
};

/// Runs `command` at a nice value from 1 to 19, and says whether it succeeded. Nothing if it was
/// killed because of `stop`.
std::optional<bool> run_in_background(const std::vector<std::string>& command, int niceness,
                                      const std::stop_token& stop);

/// For a child to call. It is killed when the thread that started it ends, however that happens.
void end_with_parent();

}  // namespace akin
