#include "common/compare/reference.h"

#include <algorithm>
#include <cmath>
#include <format>

namespace akin {
namespace {

constexpr std::array<Reference, 2 * reference_lengths_seconds.size() - 1> built_in_references = {{
#include "common/compare/built_in_references.inc"
}};

}  // namespace

float Reference::share_as_close(Facet facet, float value) const {
  const auto& levels = thresholds.at(static_cast<std::size_t>(facet));
  const std::size_t above = std::ranges::lower_bound(levels, value) - levels.begin();
  if (above == 0) return reference_shares.front();
  if (above == levels.size()) return reference_shares.back();
  // Where many pairs tie, their share lies between two that were recorded: take the larger.
  if (std::ranges::count(levels, value) > 1) return reference_shares[above - 1];
  // A tail falls about exponentially, so it is the logarithm of the share that is interpolated.
  const float position = (value - levels[above - 1]) / (levels[above] - levels[above - 1]);
  return reference_shares[above - 1] *
         std::pow(reference_shares[above] / reference_shares[above - 1], position);
}

std::string Reference::description() const {
  const char* const which = shorter_seconds == longer_seconds ? "both" : "one";
  const bool is_cut = shorter_seconds < reference_lengths_seconds.back();
  return std::format(
      "{} or more pairs of unrelated pieces, drawn from {} freely licensed tracks in Debian's game "
      "soundtracks{}",
      pairs, pieces,
      is_cut ? std::format(", with {} of each pair cut to {} s", which, shorter_seconds) : "");
}

const Reference& reference_for(const Song& a, const Song& b) {
  const auto [shorter, longer] = std::minmax(a.excerpt.length_seconds, b.excerpt.length_seconds);
  return *std::ranges::min_element(built_in_references, {}, [&](const Reference& reference) {
    return std::hypot(std::log(reference.shorter_seconds / shorter),
                      std::log(reference.longer_seconds / longer));
  });
}

}  // namespace akin
