#include "common/compare/wording.h"

#include <algorithm>
#include <cmath>
#include <format>

#include "common/compare/reference.h"

namespace akin {
namespace {

constexpr float uncommon_share = 0.05F;
constexpr float rare_share = 0.01F;

/// A match that covers this much of the shorter song is more than a passage of it.
constexpr double most_of_a_song = 0.5;

/// Down to one significant figure, which is all that the reference supports.
double roughly(double exact) {
  const double value = exact + 0.001;  // A share of 0.05 is not quite 1 in 20 in binary.
  const double unit = std::pow(10, std::floor(std::log10(value)));
  return std::floor(value / unit) * unit;
}

}  // namespace

std::string_view title_of(Facet facet) {
  constexpr std::array<std::string_view, all_facets.size()> titles = {"Melody, as a whole",
                                                                      "Melody, closest passage",
                                                                      "Harmony, as a whole",
                                                                      "Harmony, closest passage",
                                                                      "Beat pattern",
                                                                      "Tempo",
                                                                      "Timbre",
                                                                      "Use of silence"};
  return titles.at(static_cast<std::size_t>(facet));
}

std::string_view lack_behind(Facet facet) {
  if (facet == Facet::timbre) return "a classic fingerprint does not hold it";
  if (facet == Facet::tempo) return "a song has no pulse";
  if (facet == Facet::beat_pattern) return "a song has too few beats";
  return "a song has no pitch";
}

Rarity rarity_of(float share_as_close) {
  if (share_as_close <= rare_share) return Rarity::rare;
  return share_as_close <= uncommon_share ? Rarity::uncommon : Rarity::ordinary;
}

std::string odds_of(float share_as_close) {
  if (share_as_close <= reference_shares.back()) {
    return std::format("at most 1 in {:.0f}", 1 / reference_shares.back());
  }
  if (share_as_close < 0.1F) return std::format("1 in {:.0f}", roughly(1.0 / share_as_close));
  if (share_as_close >= 0.95F) return "nearly all";
  return std::format("{:.0f} in 10", 10 * share_as_close);
}

Verdict verdict_on(const Findings& findings) {
  if (findings.is_version) {
    return {findings.matched_share >= most_of_a_song ? "These two play the same music."
                                                     : "These two share a passage of music.",
            "Allowing for key and tempo, their notes follow each other more closely, and for "
            "longer, than chance would explain."};
  }
  if (findings.only_a_loop) {
    return {"These two share a short repeating pattern, and little else.",
            "It is a loop, such as a stock chord progression, under different melodies. Many "
            "unrelated songs share one."};
  }
  if (findings.rare_melody || findings.rare_harmony) {
    const char* what = findings.rare_melody ? "melodies" : "harmonies";
    if (findings.rare_melody && findings.rare_harmony) what = "melodies and harmonies";
    return {"These two resemble each other, but not enough to be called versions.",
            std::format("Their {} are closer than those of most unrelated songs, but the evidence "
                        "as a whole could be chance. Listen to the closest passages.",
                        what)};
  }
  return {"No shared music was found.",
          "Even the closest passages are within what chance would explain. That does not prove the "
          "two unrelated: a short phrase, a melody in a new setting, or the words can be missed."};
}

}  // namespace akin
