#include "common/index/landmark_index.h"

#include <algorithm>
#include <cstring>

#include "common/dsp/sorting.h"
#include "common/features/landmarks/agreement.h"

namespace akin {
namespace {

/// Chance gives two in any large index.
constexpr std::size_t least_votes = 3;

/// Removes `count` values from the start of `bytes`.
template <typename T>
std::span<const T> take(ByteView& bytes, std::size_t count) {
  BlockReader::require(count <= bytes.size() / sizeof(T), "landmarks");
  const std::span values(reinterpret_cast<const T*>(bytes.data()), count);
  bytes = bytes.subspan(values.size_bytes());
  return values;
}

}  // namespace

LandmarkIndex::LandmarkIndex(ByteView bytes) : header_(take<Header>(bytes, 1).front()) {
  BlockReader::require(header_.check_bits <= landmark_hash_bits && header_.frame_shift < 16,
                       "landmarks");
  tracks_ = take<std::int64_t>(bytes, header_.tracks);
  track_starts_ = take<std::uint64_t>(bytes, header_.tracks);
  bucket_starts_ = take<std::uint64_t>(bytes, header_.buckets() + 1);
  postings_ = take<std::uint32_t>(bytes, header_.postings);
}

std::span<const std::uint32_t> LandmarkIndex::bucket(std::size_t number) const {
  if (postings_.empty()) return {};
  const std::size_t first = bucket_starts_[number];
  const std::size_t end = bucket_starts_[number + 1];
  if (first > end || end > postings_.size()) BlockReader::require(false, "landmarks");
  return postings_.subspan(first, end - first);
}

std::span<const std::uint32_t> LandmarkIndex::postings_of(std::uint32_t hash) const {
  const std::span postings = bucket(hash >> header_.check_bits);
  if (header_.check_bits == 0) return postings;
  const std::uint32_t least = header_.first_posting(hash);
  const auto from = std::ranges::lower_bound(postings, least);
  return {from, std::upper_bound(from, postings.end(), least | header_.position_mask())};
}

std::vector<LandmarkIndex::Hit> LandmarkIndex::search(std::span<const Landmark> landmarks,
                                                      const Search& search) const {
  if (landmarks.empty() || postings_.empty()) return {};
  std::vector<std::span<const std::uint32_t>> lists;
  // Each has a cost in its high bits, and a landmark's number in its low ones.
  std::vector<std::uint64_t> order;
  for (const Landmark& landmark : landmarks) {
    const std::size_t size = lists.emplace_back(postings_of(landmark.hash)).size();
    if (size == 0 || size > search.postings) continue;
    order.push_back(static_cast<std::uint64_t>(size * landmark.doubt) << 32 | (lists.size() - 1));
  }
  sort_keys(order);

  // A lag is where in the index the last landmark would be.
  const std::int32_t last_frame = landmarks.back().frame;
  std::vector<std::uint64_t> keys;
  for (const std::uint32_t number : order) {
    const std::span list = lists[number];
    if (keys.size() + list.size() > search.postings) break;
    const std::uint64_t ahead = (last_frame - landmarks[number].frame) >> header_.frame_shift;
    keys.resize(keys.size() + list.size());
    std::ranges::transform(list, keys.end() - list.size(),
                           [&, mask = header_.position_mask()](std::uint64_t posting) {
                             return ((posting & mask) + ahead) << 32 | (posting & mask);
                           });
  }
  sort_keys(keys);

  std::vector<Hit> hits;
  for (const auto& [lag, position, votes] : find_agreements(keys, least_votes)) {
    if (hits.size() == search.hits) break;
    const std::size_t after =
        std::ranges::upper_bound(track_starts_, position) - track_starts_.begin();
    BlockReader::require(after > 0, "landmarks");
    if (tracks_[after - 1] < 0 || (search.accept && !search.accept(tracks_[after - 1]))) continue;
    hits.push_back(
        {tracks_[after - 1], votes,
         last_frame - static_cast<std::int32_t>((lag - position) << header_.frame_shift),
         static_cast<std::int32_t>((position - track_starts_[after - 1]) << header_.frame_shift)});
  }
  return hits;
}

}  // namespace akin
