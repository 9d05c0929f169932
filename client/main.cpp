#include <cstdio>
#include <exception>

#include "client/commands/commands.h"
#include "common/core/error.h"
#include "common/core/log.h"
#include "indexer/child_process.h"
#include "indexer/maintenance.h"
#include "indexer/worker.h"
#include "server/service/caretaker.h"

namespace akin {
namespace {

constexpr int exit_failed = 1;
constexpr int exit_wrong_usage = 2;

void run(int count, const char* const* arguments) {
  if (count == 2 && arguments[1] == worker_argument) return run_worker();
  if (count == 3 && arguments[1] == upkeep_argument) {
    end_with_parent();
    Catalog catalog(arguments[2]);
    maintain(catalog);
    return;
  }
  CommandLine commands;
  add_index(commands);
  add_extract(commands);
  add_merge(commands);
  add_similar(commands);
  add_versions(commands);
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
  commands.run(count, arguments);
  if (std::fflush(stdout) != 0) throw_errno("cannot write the output");
}

}  // namespace
}  // namespace akin

int main(int count, char** arguments) {
  using akin::Error;
  akin::set_log_style(akin::LogStyle::plain);
  try {
    akin::run(count, arguments);
    return 0;
  } catch (const Error& error) {
    akin::log_error(error.what());
    return error.kind() == Error::Kind::invalid_argument ? akin::exit_wrong_usage
                                                         : akin::exit_failed;
  } catch (const std::exception& failure) {
    akin::log_error(failure.what());
    return akin::exit_failed;
  }
}
