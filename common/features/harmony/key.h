#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "common/features/harmony/notes.h"

namespace akin {

struct Key {
  int tonic = 0;  ///< A pitch class: 0 is C.
  bool minor = false;
  bool operator==(const Key&) const = default;
};

/// As "F# minor", with sharps only.
std::string to_string(const Key& key);

/// From "F# minor", "Bb major", "Am", "C", or a place on the Camelot wheel such as "8A", in any
/// case.
std::optional<Key> parse_key(std::string_view typed);

/// How many moves on the Camelot wheel lead from one key to the other. A move is a fifth up or
/// down, or to the relative major or minor, and DJs call keys compatible that are at most one
/// apart.
int moves_between(const Key& a, const Key& b);

std::vector<Key> all_keys();

/// The key that fits the whole track best, or nothing if it has no pitch at all.
std::optional<Key> find_key(const Notes& notes);

}  // namespace akin
