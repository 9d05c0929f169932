#include "common/features/landmarks/landmarks.h"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <limits>
#include <ranges>
#include <utility>

namespace akin {
namespace {

constexpr int bin_bits = 9;
constexpr int gap_bits = 6;
static_assert(end_peak_bin < 1 << bin_bits);

// Peaks that sound together are only a chord, which many recordings have.
constexpr int shortest_gap = 2;
constexpr int longest_gap = shortest_gap + (1 << gap_bits) - 1;

/// For choosing the nearest successors, a frame is as far as this many tones.
constexpr int tones_per_frame = 8 * tones_per_bin;

/// A peak of this rank has about half the chance of the strongest to be stored.
constexpr float doubtful_rank = 30;

std::uint32_t hash_of(int first_bin, int second_bin, int gap) {
  constexpr std::uint32_t odd_multiplier = 2'654'435'761;  // The golden section of the range.
  const std::uint32_t fields =
      (first_bin << bin_bits | second_bin) << gap_bits | (gap - shortest_gap);
  return fields * odd_multiplier >> (32 - landmark_hash_bits);
}

/// Calls `visit(peak, successor)` for the `Count` nearest successors of each peak.
template <std::size_t Count>
void for_each_pair(std::span<const Peak> peaks, const auto& visit) {
  constexpr int index_bits = 12;
  constexpr int none = std::numeric_limits<int>::max();
  for (; !peaks.empty(); peaks = peaks.subspan(1)) {
    const Peak& peak = peaks.front();
    // In rising order. Each has a distance in its high bits, and an index in its low ones.
    std::array<int, Count> nearest;
    nearest.fill(none);
    for (int i = 1; i < std::min<std::ptrdiff_t>(peaks.size(), 1 << index_bits); ++i) {
      const int gap = peaks[i].frame - peak.frame;
      if (gap > longest_gap || gap * tones_per_frame > nearest.back() >> index_bits) break;
      const int distance = gap * tones_per_frame + std::abs(peaks[i].tone - peak.tone);
      int entry = gap < shortest_gap ? none : distance << index_bits | i;
      for (int& kept : nearest) entry = std::max(entry, std::exchange(kept, std::min(kept, entry)));
    }
    for (const int entry : nearest) {
      if (entry != none) visit(peak, peaks[entry % (1 << index_bits)]);
    }
  }
}

}  // namespace

std::vector<Landmark> stored_landmarks(std::span<const Peak> peaks) {
  std::vector<Landmark> landmarks;
  landmarks.reserve(stored_successors * peaks.size());
  for_each_pair<stored_successors>(peaks, [&](const Peak& first, const Peak& second) {
    landmarks.push_back({hash_of(first.tone / tones_per_bin, second.tone / tones_per_bin,
                                 second.frame - first.frame),
                         first.frame});
  });
  return landmarks;
}

std::vector<Landmark> sought_landmarks(std::span<const Peak> peaks) {
  constexpr std::size_t successors = 7;
  const auto bins_of = [](const Peak& peak) {
    return std::views::iota((peak.tone - 1) / tones_per_bin, (peak.tone + 1) / tones_per_bin + 1);
  };
  std::vector<Landmark> landmarks;
  for_each_pair<successors>(peaks, [&](const Peak& first, const Peak& second) {
    const float doubt = (1 + first.rank / doubtful_rank) * (1 + second.rank / doubtful_rank);
    const int heard_gap = second.frame - first.frame;
    for (int gap = std::max(heard_gap - 1, shortest_gap);
         gap <= std::min(heard_gap + 1, longest_gap); ++gap) {
      for (const int first_bin : bins_of(first)) {
        for (const int second_bin : bins_of(second)) {
          landmarks.push_back({hash_of(first_bin, second_bin, gap), first.frame,
                               gap == heard_gap ? doubt : 3 * doubt});
        }
      }
    }
  });
  return landmarks;
}

}  // namespace akin
