#include "common/features/landmarks/constellation.h"

#include <algorithm>
#include <cmath>

namespace akin {
namespace {

// A code has the tone in its high bits, and the frames since the last code in its low ones. A tone
// of 0 only passes time.
constexpr int gap_bits = 5;
constexpr int longest_gap = (1 << gap_bits) - 1;
static_assert(end_peak_bin * tones_per_bin << gap_bits <= 0xFFFF);

constexpr double max_frames = (max_duration_hours * 3600 + 1) * frames_per_second;

}  // namespace

std::span<const Peak> peaks_between(std::span<const Peak> peaks, double first, double end) {
  const auto from = std::ranges::lower_bound(peaks, first, {},
                                             [](const Peak& peak) -> double { return peak.frame; });
  return {from, std::partition_point(from, peaks.end(),
                                     [&](const Peak& peak) { return peak.frame < end; })};
}

Bytes encode(const Constellation& constellation) {
  std::vector<std::uint16_t> codes;
  std::int32_t frame = 0;
  for (const Peak& peak : constellation.peaks) {
    for (; peak.frame - frame > longest_gap; frame += longest_gap) codes.push_back(longest_gap);
    codes.push_back(peak.tone << gap_bits | (peak.frame - frame));
    frame = peak.frame;
  }
  BlockWriter writer;
  writer.add_value("start", constellation.start_seconds);
  writer.add_value("frames", constellation.frames);
  writer.add("peaks", codes);
  return std::move(writer).finish();
}

Constellation decode_constellation(ByteView bytes) {
  const BlockReader reader(bytes);
  Constellation constellation{reader.value<double>("start"), reader.value<std::int32_t>("frames")};
  BlockReader::require(std::isfinite(constellation.start_seconds), "start");
  BlockReader::require(constellation.frames > 0 && constellation.frames <= max_frames, "frames");
  const std::vector codes = reader.array<std::uint16_t>("peaks");
  constellation.peaks.reserve(codes.size());
  std::int32_t frame = 0;
  for (const std::uint16_t code : codes) {
    frame += code & longest_gap;
    const std::uint16_t tone = code >> gap_bits;
    if (frame >= constellation.frames || tone > end_peak_bin * tones_per_bin)
      BlockReader::require(false, "peaks");
    if (tone != 0) constellation.peaks.push_back({frame, tone});
  }
  return constellation;
}

}  // namespace akin
