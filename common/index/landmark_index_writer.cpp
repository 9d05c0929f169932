#include <algorithm>
#include <bit>
#include <numeric>
#include <ostream>
#include <ranges>
#include <utility>

#include "common/core/parallel.h"
#include "common/dsp/sorting.h"
#include "common/index/landmark_index.h"

namespace akin {
namespace {

using Header = LandmarkIndex::Header;

constexpr std::size_t batch_tracks = 512;

/// Positions stay this far under 2 to the 32nd, which leaves room to add the length of a query.
constexpr std::uint64_t max_positions = 0xFF00'0000;

/// A bucket for about this many peaks keeps their table to a percent or two of the index.
constexpr std::size_t peaks_per_bucket = 64;

/// Makes each track's landmarks on all cores, keeps those with a hash from `first` up to `end`, and
/// calls `visit(number, landmarks)` for the tracks in order.
void for_each_track(std::span<const std::int64_t> tracks, const LandmarkIndex::Reader& read,
                    std::uint64_t first, std::uint64_t end,
                    const std::function<void(std::size_t, std::span<const Landmark>)>& visit) {
  std::size_t number = 0;
  for (const auto batch : tracks | std::views::chunk(batch_tracks)) {
    std::vector<std::vector<Landmark>> made(batch.size());
    parallel_for(batch.size(), [&](std::size_t i) {
      const std::optional<Constellation> constellation = read(batch[i]);
      if (!constellation) return;
      std::ranges::copy_if(
          stored_landmarks(constellation->peaks), std::back_inserter(made[i]),
          [&](const Landmark& landmark) { return landmark.hash >= first && landmark.hash < end; });
    });
    for (const auto& landmarks : made) visit(number++, landmarks);
  }
}

/// All of an index but its postings.
struct Layout {
  Header header;
  std::vector<std::uint64_t> track_starts;
  std::vector<std::uint64_t> bucket_starts;
};

Layout lay_out(std::span<const std::int64_t> tracks, const LandmarkIndex::Reader& read) {
  std::vector<std::uint64_t> frames;
  std::size_t peaks = 0;
  for (const std::int64_t track : tracks) {
    const Constellation constellation = read(track).value_or(Constellation());
    frames.push_back(constellation.frames);
    peaks += constellation.peaks.size();
  }

  Header header{.tracks = tracks.size(), .frame_shift = 1};
  const std::uint64_t all_frames = std::reduce(frames.begin(), frames.end());
  while ((all_frames >> header.frame_shift) + tracks.size() > max_positions) ++header.frame_shift;
  Layout layout;
  std::uint64_t positions = 0;
  for (const std::uint64_t length : frames) {
    layout.track_starts.push_back(positions);
    positions += (length >> header.frame_shift) + 1;
  }
  header.check_bits =
      std::max(std::min(landmark_hash_bits - std::bit_width(peaks / peaks_per_bucket),
                        32 - std::bit_width(positions)),
               0);

  layout.bucket_starts.resize(header.buckets() + 1);
  for_each_track(tracks, read, 0, 1 << landmark_hash_bits,
                 [&](std::size_t, std::span<const Landmark> landmarks) {
                   header.postings += landmarks.size();
                   for (const Landmark& landmark : landmarks)
                     ++layout.bucket_starts[(landmark.hash >> header.check_bits) + 1];
                 });
  std::partial_sum(layout.bucket_starts.begin(), layout.bucket_starts.end(),
                   layout.bucket_starts.begin());
  layout.header = header;
  return layout;
}

/// The postings of the buckets from `first` up to `end`.
std::vector<std::uint32_t> fill_buckets(const Layout& layout, std::span<const std::int64_t> tracks,
                                        const LandmarkIndex::Reader& read, std::size_t first,
                                        std::size_t end) {
  const auto& [header, track_starts, starts] = layout;
  std::vector<std::uint32_t> postings(starts[end] - starts[first]);
  std::vector<std::uint32_t> filled(end - first);  // Where each bucket goes on.
  for (std::size_t bucket = first; bucket < end; ++bucket)
    filled[bucket - first] = starts[bucket] - starts[first];
  for_each_track(tracks, read, first << header.check_bits, end << header.check_bits,
                 [&](std::size_t number, std::span<const Landmark> landmarks) {
                   for (const Landmark& landmark : landmarks) {
                     postings.at(filled[(landmark.hash >> header.check_bits) - first]++) =
                         header.first_posting(landmark.hash) |
                         (track_starts[number] + (landmark.frame >> header.frame_shift));
                   }
                 });
  for (std::size_t bucket = first; header.check_bits > 0 && bucket < end; ++bucket) {
    sort_keys(std::span(postings).subspan(starts[bucket] - starts[first],
                                          starts[bucket + 1] - starts[bucket]));
  }
  return postings;
}

void append(std::ostream& file, const std::ranges::contiguous_range auto& values) {
  const ByteView bytes = std::as_bytes(std::span(values));
  file.write(reinterpret_cast<const char*>(bytes.data()), bytes.size());
}

}  // namespace

void LandmarkIndex::write(std::ostream& file, std::span<const std::int64_t> tracks,
                          const Reader& read, std::size_t memory_bytes) {
  const Layout layout = lay_out(tracks, read);
  const std::vector<std::uint64_t>& starts = layout.bucket_starts;
  append(file, std::span(&layout.header, 1));
  append(file, tracks);
  append(file, layout.track_starts);
  append(file, starts);
  for (std::size_t first = 0; file && starts[first] < starts.back();) {
    const auto beyond = std::upper_bound(starts.begin() + first + 2, starts.end(),
                                         starts[first] + memory_bytes / sizeof(std::uint32_t));
    const std::size_t end = beyond - starts.begin() - 1;
    append(file, fill_buckets(layout, tracks, read, std::exchange(first, end), end));
  }
}

}  // namespace akin
