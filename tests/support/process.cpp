#include "tests/support/process.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <sstream>
#include <thread>
#include <utility>

#include "common/core/error.h"

namespace akin::testing {

std::filesystem::path akin_program() { return AKIN_PROGRAM; }
std::filesystem::path worker_program() { return akin_program().replace_filename("akin-worker"); }
std::filesystem::path source_folder() { return AKIN_SOURCE_FOLDER; }

Process::Process(Arguments command) {
  std::vector<char*> words;
  for (std::string& word : command) words.push_back(word.data());
  words.push_back(nullptr);

  posix_spawn_file_actions_t actions;
  ::posix_spawn_file_actions_init(&actions);
  ::posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  for (const auto& [stream, name] :
       {std::pair(STDOUT_FILENO, "out"), std::pair(STDERR_FILENO, "err")}) {
    ::posix_spawn_file_actions_addopen(&actions, stream, (output_ / name).c_str(),
                                       O_WRONLY | O_CREAT, 0600);
  }
  const int failure = ::posix_spawnp(&id_, words[0], &actions, nullptr, words.data(), environ);
  ::posix_spawn_file_actions_destroy(&actions);
  errno = failure;
  if (failure != 0) throw_errno("cannot start " + command[0]);
}

Process::~Process() {
  if (id_ == 0) return;
  ::kill(id_, SIGKILL);
  ::waitpid(id_, nullptr, 0);
}

std::string Process::await_log(const std::string& text) {
  while (true) {
    siginfo_t ended{};
    ::waitid(P_PID, id_, &ended, WEXITED | WNOHANG | WNOWAIT);
    const std::string log = read_file(output_ / "err");
    const std::size_t start = log.find(text);
    if (const std::size_t end = log.find('\n', start); end != std::string::npos) {
      return log.substr(start + text.size(), end - start - text.size());
    }
    if (ended.si_pid != 0) throw Error(Error::Kind::internal, "the program ended: " + log);
    std::this_thread::sleep_for(std::chrono::milliseconds(5));
  }
}

Outcome Process::wait() {
  int status = 0;
  ::waitpid(std::exchange(id_, 0), &status, 0);
  return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status),
          read_file(output_ / "out"), read_file(output_ / "err")};
}

Outcome Process::stop(int signal) {
  ::kill(id_, signal);
  return wait();
}

Outcome run(Arguments command) { return Process(std::move(command)).wait(); }

std::string output_of(Arguments command) {
  const std::string name = command[0];
  Outcome outcome = run(std::move(command));
  if (outcome.status != 0) throw Error(Error::Kind::internal, name + " failed: " + outcome.err);
  return std::move(outcome.out);
}

std::vector<std::string> lines_of(const std::string& text) {
  std::vector<std::string> lines;
  std::istringstream stream(text);
  for (std::string line; std::getline(stream, line);) lines.push_back(line);
  return lines;
}

}  // namespace akin::testing
