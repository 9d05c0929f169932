#include "client/program.h"

#include <cstdio>
#include <exception>

#include <unistd.h>
#include <csignal>
#include <cstdlib>
#include "client/commands/commands.h"
#include "common/core/error.h"
#include "common/core/log.h"
#include "common/core/resources.h"

namespace akin {
namespace {

constexpr int exit_failed = 1;
constexpr int exit_wrong_usage = 2;

/// The first process of a container gets only the signals that it has a handler for.
void end_on_signals_as_process_one() {
  if (::getpid() != 1) return;
  for (const int number : {SIGINT, SIGTERM, SIGHUP}) {
    std::signal(number, [](int raised) { std::_Exit(128 + raised); });
  }
}

void run(int count, char** arguments, const Network* network) {
  CommandLine commands(network);
  add_index(commands);
  add_extract(commands);
  add_merge(commands);
  add_similar(commands);
  add_versions(commands);
  add_identify(commands);
  add_compare(commands);
  add_duplicates(commands);
  add_playlist(commands);
  add_neighbors(commands);
  add_describe(commands);
  add_tracks(commands);
  add_update(commands);
  add_remove(commands);
  add_status(commands);
  add_export(commands);
  add_eval(commands);
  add_learn(commands);
  add_styles(commands);
  add_refit(commands);
  add_check(commands);
  add_backup(commands);
  add_serve(commands);
  add_upkeep(commands);
  add_watch(commands);
  commands.run(count, arguments);
  if (std::fflush(stdout) != 0) throw_errno("cannot write the output");
}

}  // namespace

int run_program(int count, char** arguments, const Network* network) {
  end_on_signals_as_process_one();
  keep_freed_memory();
  set_log_style(LogStyle::plain);
  try {
    run(count, arguments, network);
    return 0;
  } catch (const Error& error) {
    log_error(error.what());
    return error.kind() == Error::Kind::invalid_argument ? exit_wrong_usage : exit_failed;
  } catch (const std::exception& failure) {
    log_error(failure.what());
    return exit_failed;
  }
}

}  // namespace akin
