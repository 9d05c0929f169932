#pragma once

#include <filesystem>
#include <stop_token>
#include <string_view>
#include <thread>

#include "common/search/searcher.h"

namespace akin {

/// A program that is started with this and a catalogue's folder must call `maintain` on it.
constexpr std::string_view upkeep_argument = "--upkeep";

/// While it lives, keeps a served catalogue's model and index files up to date. The work runs in a
/// child process at the lowest priority, so queries neither wait for it nor inherit its memory.
class Caretaker {
 public:
  /// `searcher` must outlive it.
  explicit Caretaker(Searcher& searcher);

 private:
  std::jthread thread_;
};

}  // namespace akin
