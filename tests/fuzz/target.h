#pragma once

#include <functional>
#include <vector>

#include "common/core/blocks.h"

namespace akin::fuzz {

struct Target {
  /// May throw `Error`. Any other exception, a crash or a sanitizer's report is a fault.
  std::function<void(ByteView)> parse;

  std::vector<Bytes> samples;  ///< Valid inputs to start from.
};

/// Each fuzzer defines this. The first byte of an input picks one of them.
std::vector<Target> make_targets();

/// Aborts unless `holds`.
void expect(bool holds, const char* property);

Bytes bytes_of(std::string_view text);

}  // namespace akin::fuzz
