#pragma once

#include <filesystem>
#include <stop_token>
#include <string>
#include <thread>
#include <vector>

#include <functional>
#include "common/snapshot/searcher.h"
#include "indexer/upkeep/upkeep.h"

namespace akin {

/// Calls come from the upkeep's own thread.
struct UpkeepListener {
  std::function<void()> on_start;
  /// `done` is `none` if only copies were searched for.
  std::function<void(Upkeep done, bool succeeded)> on_end;
};

/// While it lives, keeps a served catalogue's model and index files up to date. The work runs in a
/// child process at the lowest priority, so queries neither wait for it nor inherit its memory.
class BackgroundUpkeep {
 public:
  /// `command` is a program's path and arguments, which must call `do_upkeep` on the catalogue.
  /// `searcher` must outlive this.
  BackgroundUpkeep(Searcher& searcher, std::vector<std::string> command, UpkeepListener listener);

 private:
  std::jthread thread_;
};

}  // namespace akin
