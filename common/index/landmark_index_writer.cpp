#include <algorithm>
#include <bit>
#include <numeric>
#include <ostream>
#include <ranges>
#include <utility>

#include "common/core/parallel.h"
#include "common/core/staged_file.h"
#include "common/dsp/sorting.h"
#include "common/index/landmark_index.h"

namespace akin {
namespace {

using Header = LandmarkIndex::Header;

constexpr std::size_t batch_tracks = 512;

/// Positions stay this far under 2 to the 32nd, which leaves room to add the length of a query.
constexpr std::uint64_t max_positions = 0xFF00'0000;

/// A bucket for about this many postings keeps their table to a percent or two of the index.
constexpr std::size_t postings_per_bucket = 128;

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

/// An earlier index is not copied once this share of its tracks have gone.
constexpr double max_gone_share = 0.2;

/// With room for `frames` more, from `tracks` more tracks.
std::uint64_t positions_after(const Header& header, std::uint64_t frames, std::size_t tracks) {
  return header.positions + (frames >> header.frame_shift) + tracks;
}

int check_bits_for(std::uint64_t positions, std::uint64_t postings) {
  return std::max(std::min(landmark_hash_bits - std::bit_width(postings / postings_per_bucket),
                           32 - std::bit_width(positions)),
                  0);
}

void append(std::ostream& file, const std::ranges::contiguous_range auto& values) {
  write_bytes(file, std::as_bytes(std::span(values)));
}

}  // namespace

/// Writes an earlier index, which may be empty, with more tracks after its own.
class LandmarkIndex::Writer {
 public:
  Writer(const LandmarkIndex& earlier, std::span<const std::int64_t> tracks, const Reader& read)
      : earlier_(earlier),
        read_(read),
        header_(earlier.header_),
        tracks_(std::from_range, earlier.tracks_),
        track_starts_(std::from_range, earlier.track_starts_) {
    added_ = {std::ranges::upper_bound(tracks, tracks_.empty() ? 0 : std::abs(tracks_.back())),
              tracks.end()};
    for (std::int64_t& track : tracks_) {
      if (!std::ranges::binary_search(tracks, track)) track = -std::abs(track);
    }
    lay_out();
  }

  /// Whether the earlier index's form still suits, and it holds few tracks that have gone.
  bool is_worthwhile() const {
    const auto gone = std::ranges::count_if(tracks_, [](std::int64_t track) { return track < 0; });
    return header_.positions <= std::min<std::uint64_t>(header_.position_mask(), max_positions) &&
           gone < max_gone_share * tracks_.size() &&
           std::cmp_greater_equal(check_bits_for(0, expected_postings_) + 1, header_.check_bits);
  }

  void write(std::ostream& file, std::size_t memory_bytes) {
    count_added();
    std::vector<std::uint64_t> starts = added_starts_;
    if (!earlier_.postings_.empty())
      std::ranges::transform(starts, earlier_.bucket_starts_, starts.begin(), std::plus());
    header_.postings = starts.back();
    append(file, std::span(&header_, 1));
    append(file, tracks_);
    append(file, track_starts_);
    append(file, starts);
    for (std::size_t first = 0; file && first < header_.buckets();) {
      const auto beyond =
          std::upper_bound(added_starts_.begin() + first + 2, added_starts_.end(),
                           added_starts_[first] + memory_bytes / sizeof(std::uint32_t));
      const std::size_t end = beyond - added_starts_.begin() - 1;
      write_buckets(file, std::exchange(first, end), end);
    }
  }

 private:
  void lay_out() {
    std::vector<std::uint64_t> frames;
    expected_postings_ = header_.postings;
    for (const std::int64_t track : added_) {
      const Constellation constellation = read_(track).value_or(Constellation());
      frames.push_back(constellation.frames);
      expected_postings_ += stored_successors * constellation.peaks.size();
    }
    if (tracks_.empty()) {
      const std::uint64_t all_frames = std::reduce(frames.begin(), frames.end());
      header_.frame_shift = 1;
      while (positions_after(header_, all_frames, added_.size()) > max_positions)
        ++header_.frame_shift;
      header_.check_bits =
          check_bits_for(positions_after(header_, all_frames, added_.size()), expected_postings_);
    }
    for (const std::uint64_t length : frames) {
      track_starts_.push_back(header_.positions);
      header_.positions = positions_after(header_, length, 1);
    }
    tracks_.append_range(added_);
    header_.tracks = tracks_.size();
  }

  void count_added() {
    added_starts_.assign(header_.buckets() + 1, 0);
    for_each_track(added_, read_, 0, 1 << landmark_hash_bits,
                   [&](std::size_t, std::span<const Landmark> landmarks) {
                     for (const Landmark& landmark : landmarks)
                       ++added_starts_[(landmark.hash >> header_.check_bits) + 1];
                   });
    std::partial_sum(added_starts_.begin(), added_starts_.end(), added_starts_.begin());
  }

  void write_buckets(std::ostream& file, std::size_t first, std::size_t end) const {
    std::vector<std::uint32_t> postings(added_starts_[end] - added_starts_[first]);
    std::vector<std::uint32_t> filled(end - first);  // Where each bucket goes on.
    for (std::size_t bucket = first; bucket < end; ++bucket)
      filled[bucket - first] = added_starts_[bucket] - added_starts_[first];
    const std::span starts = std::span(track_starts_).last(added_.size());
    for_each_track(added_, read_, first << header_.check_bits, end << header_.check_bits,
                   [&](std::size_t number, std::span<const Landmark> landmarks) {
                     for (const Landmark& landmark : landmarks) {
                       postings.at(filled[(landmark.hash >> header_.check_bits) - first]++) =
                           header_.first_posting(landmark.hash) |
                           (starts[number] + (landmark.frame >> header_.frame_shift));
                     }
                   });

    constexpr std::size_t postings_per_write = 1 << 18;
    std::vector<std::uint32_t> merged;
    for (std::size_t bucket = first; bucket < end; ++bucket) {
      const std::span added(postings.begin() + (added_starts_[bucket] - added_starts_[first]),
                            postings.begin() + filled[bucket - first]);
      if (!std::ranges::is_sorted(added)) sort_keys(added);
      const std::span earlier = earlier_.bucket(bucket);
      merged.resize(merged.size() + earlier.size() + added.size());
      std::ranges::merge(earlier, added, merged.end() - earlier.size() - added.size());
      if (merged.size() < postings_per_write && bucket + 1 < end) continue;
      append(file, merged);
      merged.clear();
    }
  }

  const LandmarkIndex& earlier_;
  const Reader& read_;
  Header header_;
  std::vector<std::int64_t> tracks_;
  std::vector<std::uint64_t> track_starts_;
  std::span<const std::int64_t> added_;
  std::uint64_t expected_postings_ = 0;
  std::vector<std::uint64_t> added_starts_;  // As `bucket_starts_`, of the added tracks alone.
};

void LandmarkIndex::write(std::ostream& file, std::span<const std::int64_t> tracks,
                          const Reader& read, const LandmarkIndex* previous,
                          std::size_t memory_bytes) {
  if (previous != nullptr) {
    Writer writer(*previous, tracks, read);
    if (writer.is_worthwhile()) return writer.write(file, memory_bytes);
  }
  const LandmarkIndex empty;
  Writer(empty, tracks, read).write(file, memory_bytes);
}

}  // namespace akin
