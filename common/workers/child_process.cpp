#include "common/workers/child_process.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>

#include "common/core/error.h"
#include "common/core/sleep.h"

namespace akin {
namespace {

std::vector<char*> null_terminated(std::vector<std::string>& strings) {
  std::vector<char*> pointers;
  pointers.reserve(strings.size() + 1);
  for (std::string& text : strings) pointers.push_back(text.data());
  pointers.push_back(nullptr);
  return pointers;
}

}  // namespace

std::filesystem::path sibling_program(std::string_view name) {
  return std::filesystem::read_symlink("/proc/self/exe").replace_filename(name);
}

ChildProcess::ChildProcess(const Descriptor& program, std::vector<std::string> arguments,
                           const Descriptor& input) {
  // OpenBLAS would start a spinning thread for each core before akin could tell it not to.
  std::vector<std::string> environment = {"OPENBLAS_NUM_THREADS=1"};
  for (char** variable = environ; *variable != nullptr; ++variable) {
    environment.emplace_back(*variable);
  }

  posix_spawn_file_actions_t actions;
  ::posix_spawn_file_actions_init(&actions);
  ::posix_spawn_file_actions_adddup2(&actions, input.number(), STDIN_FILENO);
  ::posix_spawn_file_actions_adddup2(&actions, program.number(), 3);
  ::posix_spawn_file_actions_addclosefrom_np(&actions, 4);
  const int failure =
      ::posix_spawn(&id_, "/proc/self/fd/3", &actions, nullptr, null_terminated(arguments).data(),
                    null_terminated(environment).data());
  ::posix_spawn_file_actions_destroy(&actions);
  errno = failure;
  if (failure != 0) throw_errno("cannot start " + arguments.front());
}

void ChildProcess::lower_priority(int niceness) const {
  ::setpriority(PRIO_PROCESS, id_, niceness);  // Fails only if it is lower already.
}

std::optional<bool> ChildProcess::outcome() const { return ask_for_outcome(WNOHANG); }

bool ChildProcess::wait() const { return ask_for_outcome(0).value_or(false); }

std::optional<bool> ChildProcess::ask_for_outcome(int flags) const {
  siginfo_t ending{};
  // The destructor reaps it.
  TEMP_FAILURE_RETRY(::waitid(P_PID, id_, &ending, WEXITED | WNOWAIT | flags));
  if (ending.si_pid == 0) return std::nullopt;
  return ending.si_code == CLD_EXITED && ending.si_status == 0;
}

ChildProcess::~ChildProcess() {
  ::kill(id_, SIGKILL);
  TEMP_FAILURE_RETRY(::waitpid(id_, nullptr, 0));
}

std::optional<bool> run_in_background(const std::vector<std::string>& command, int niceness,
                                      const std::stop_token& stop) {
  constexpr std::chrono::milliseconds poll_interval(100);
  const ChildProcess child(Descriptor(command.front(), O_PATH), command,
                           Descriptor("/dev/null", O_RDONLY));
  child.lower_priority(niceness);
  while (sleep_unless_stopped(stop, poll_interval)) {
    if (const std::optional<bool> succeeded = child.outcome()) return succeeded;
  }
  return std::nullopt;
}

void end_with_parent() { ::prctl(PR_SET_PDEATHSIG, SIGKILL); }

}  // namespace akin
