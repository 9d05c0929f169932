#pragma once

#include <string>
#include <thread>
#include <vector>

namespace akin {

/// While it lives, keeps a program running at a low priority, and starts it again if it ends.
class Supervisor {
 public:
  /// `command` is the program's path and arguments. `job` says in the log what it does.
  Supervisor(std::vector<std::string> command, std::string job);

 private:
  std::jthread thread_;
};

}  // namespace akin
