#pragma once

namespace akin {

struct Network;

/// Runs the command line, and returns the exit status. `network` is null in `akin` itself.
int run_program(int count, char** arguments, const Network* network);

}  // namespace akin
