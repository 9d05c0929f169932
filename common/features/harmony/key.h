#pragma once

#include <optional>
#include <string>

#include "common/features/harmony/notes.h"

namespace akin {

struct Key {
  int tonic = 0;  ///< A pitch class: 0 is C.
  bool minor = false;
  bool operator==(const Key&) const = default;
};

/// As "F# minor", with sharps only.
std::string to_string(const Key& key);

/// The key that fits the whole track best, or nothing if it has no pitch at all.
std::optional<Key> find_key(const Notes& notes);

}  // namespace akin
