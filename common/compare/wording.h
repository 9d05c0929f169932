#pragma once

#include <string>
#include <string_view>

#include "common/compare/facets.h"
#include "common/match/verdict.h"

// A comparison in plain words, the same in the terminal and on the page.

namespace akin {

/// As in "Melody, closest passage".
std::string_view title_of(Facet facet);

/// Why `measure` gives nothing for songs whose audio is at hand, as a phrase.
std::string_view lack_behind(Facet facet);

enum class Rarity {
  ordinary,
  uncommon,  ///< At most 1 in 20 unrelated pairs is as close. One of eight facets often is.
  rare,      ///< At most 1 in 100.
};

Rarity rarity_of(float share_as_close);

/// As in "1 in 50" and "4 in 10".
std::string odds_of(float share_as_close);

/// A `Finding::chance`, as in "1 search in 50" and "most searches".
std::string searches_of(double chance);

/// What a comparison found, as far as its summary depends on it.
struct Comparison {
  Finding finding;
  bool only_a_loop = false;
  bool rare_melody = false;  ///< As a whole or in a passage.
  bool rare_harmony = false;
};

struct Summary {
  std::string headline;     ///< One short sentence.
  std::string explanation;  ///< What it rests on, and what it does not show.
};

Summary summary_of(const Comparison& comparison);

}  // namespace akin
