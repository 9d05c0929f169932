#include "common/compare/wording.h"

#include <algorithm>
#include <cmath>
#include <format>

#include "common/compare/reference.h"

namespace akin {
namespace {

constexpr float uncommon_share = 0.05F;
constexpr float rare_share = 0.01F;

/// Rarer chances than this have not been measured.
constexpr double least_chance = 0.001;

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

std::string searches_of(double chance) {
  if (chance <= least_chance) return std::format("under 1 search in {:.0f}", 1 / least_chance);
  return chance > 0.5 ? "most searches" : std::format("1 search in {:.0f}", roughly(1 / chance));
}

Summary summary_of(const Comparison& comparison) {
  const auto& [finding, only_a_loop, rare_melody, rare_harmony] = comparison;
  const std::string by_chance = std::format(
      "Chance gives as much in {} of a catalogue of this size.", searches_of(finding.chance));
  if (finding.is_version()) {
    return {finding.verdict == Verdict::same_music ? "These two play the same music."
                                                   : "These two share a passage of music.",
            "Allowing for key and tempo, their notes follow each other closely. " + by_chance};
  }
  if (finding.verdict == Verdict::possibly_related && only_a_loop) {
    return {"These two are possibly related: they share a short repeating pattern.",
            "It is a loop, such as a stock chord progression, under different melodies. Many "
            "unrelated songs share one."};
  }
  if (finding.verdict == Verdict::possibly_related) {
    return {"These two are possibly related.", by_chance + " Listen to the closest passages."};
  }
  std::string explanation =
      "Even the closest passages are within what chance would explain. That does not prove the "
      "two unrelated: a short phrase, a melody in a new setting, or the words can be missed.";
  if (rare_melody || rare_harmony) {
    explanation +=
        std::format(" Their {} are closer than those of most unrelated songs, so listen to them.",
                    rare_melody ? "melodies" : "harmonies");
  }
  return {"No shared music was found.", explanation};
}

}  // namespace akin
