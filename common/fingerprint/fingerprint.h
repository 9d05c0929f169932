#pragma once

#include <map>
#include <optional>
#include <utility>

#include "common/fingerprint/extractor.h"

namespace akin {

struct OutputOrder {
  bool operator()(const Output* a, const Output* b) const {
    return std::pair(a->name, a->version) < std::pair(b->name, b->version);
  }
};

/// What is stored of a track's audio: a value for each output. One that an earlier release made
/// lacks the outputs that have been added since.
using Fingerprint = std::map<const Output*, Bytes, OutputOrder>;

/// What `decode` makes of the value for `output`, or nothing if `fingerprint` lacks it.
template <typename Value>
std::optional<Value> decoded(const Fingerprint& fingerprint, const Output& output,
                             Value (*decode)(ByteView)) {
  const auto found = fingerprint.find(&output);
  return found == fingerprint.end() ? std::nullopt : std::optional(decode(found->second));
}

}  // namespace akin
