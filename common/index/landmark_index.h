#pragma once

#include <cstdint>
#include <functional>
#include <iosfwd>
#include <optional>
#include <span>
#include <vector>

#include "common/core/blocks.h"
#include "common/features/landmarks/landmarks.h"

namespace akin {

/// From a landmark's hash to every place in every track that has it, in four bytes each. It reads
/// its file in place, and is immutable and thread-safe. See docs/formats.md for the layout.
class LandmarkIndex {
 public:
  /// Nothing for a track that has no peaks stored. It is called from several threads.
  using Reader = std::function<std::optional<Constellation>(std::int64_t track)>;

  /// `tracks` are positive and rising. What it can is copied from `previous`, which is null or an
  /// earlier index of the same tracks. The rest are each read three times, and again for each
  /// further `memory_bytes` of index.
  static void write(std::ostream& file, std::span<const std::int64_t> tracks, const Reader& read,
                    const LandmarkIndex* previous = nullptr, std::size_t memory_bytes = 1 << 30);

  /// `bytes` are aligned to 8, and must outlive the index. Throws `corrupt`.
  explicit LandmarkIndex(ByteView bytes);

  struct Search {
    std::size_t hits = 0;      ///< The most to return.
    std::size_t postings = 0;  ///< The most to read. The rarest and surest landmarks go first.
    std::function<bool(std::int64_t track)> accept;
  };

  /// Landmarks that a track has in the same order and as far apart.
  struct Hit {
    std::int64_t track = 0;
    std::size_t votes = 0;
    std::int32_t frame = 0;        ///< That of one of them, and
    std::int32_t track_frame = 0;  ///< its frame in the track, to within a few.
  };

  /// The most votes first. `landmarks` are by frame.
  std::vector<Hit> search(std::span<const Landmark> landmarks, const Search& search) const;

  /// All tracks lie end to end on one line of *positions*. A posting has a position in its low
  /// bits. Its high ones are the bits of the landmark's hash that do not choose the bucket.
  struct Header {
    std::uint64_t tracks = 0;
    std::uint64_t postings = 0;
    std::uint64_t positions = 0;
    std::uint64_t frame_shift = 0;  ///< A position is 2 to this power frames.
    std::uint64_t check_bits = 0;   ///< Of the hash, in each posting.

    std::size_t buckets() const { return 1UZ << (landmark_hash_bits - check_bits); }
    std::uint32_t position_mask() const { return ~0U >> check_bits; }
    /// The least posting that `hash` can have.
    std::uint32_t first_posting(std::uint64_t hash) const { return hash << (32 - check_bits); }
  };

 private:
  class Writer;

  LandmarkIndex() = default;

  std::span<const std::uint32_t> bucket(std::size_t number) const;
  std::span<const std::uint32_t> postings_of(std::uint32_t hash) const;

  Header header_;
  std::span<const std::int64_t> tracks_;          // Negated once a track has gone.
  std::span<const std::uint64_t> track_starts_;   // The first position of each.
  std::span<const std::uint64_t> bucket_starts_;  // Likewise for postings, and then their end.
  std::span<const std::uint32_t> postings_;
};

}  // namespace akin
