#pragma once

#include <sys/types.h>

#include <filesystem>
#include <string>
#include <vector>

#include "tests/support/folder.h"

namespace akin::testing {

using Arguments = std::vector<std::string>;

/// The `akin` that was built with these tests.
std::filesystem::path akin_program();
std::filesystem::path worker_program();
/// The top of the checkout.
std::filesystem::path source_folder();

struct Outcome {
  int status = 0;  ///< The exit status, or 128 plus the signal.
  std::string out;
  std::string err;
};

/// A running program, started with no shell. It is killed when destroyed.
class Process {
 public:
  explicit Process(Arguments command);
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process();

  pid_t id() const { return id_; }

  /// Waits until standard error has `text`, and returns the rest of that line. Throws if the
  /// program ends first.
  std::string await_log(const std::string& text);

  Outcome wait();
  Outcome stop(int signal);

 private:
  TemporaryFolder output_;
  pid_t id_ = 0;
};

Outcome run(Arguments command);

/// Returns standard output. Throws, with standard error, unless the program succeeds.
std::string output_of(Arguments command);

std::vector<std::string> lines_of(const std::string& text);

}  // namespace akin::testing
