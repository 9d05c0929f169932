#pragma once

#include <string_view>

namespace akin {

/// A program that is started with only this argument must call `run_worker`.
constexpr std::string_view worker_argument = "--analysis-worker";

/// The whole life of a worker process: it answers jobs on the socket that is its standard input,
/// until that closes.
void run_worker();

}  // namespace akin
