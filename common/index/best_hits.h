#pragma once

#include <cstdint>
#include <limits>
#include <span>
#include <vector>

#include "common/index/vector_index.h"

namespace akin {

/// Collects one query's best hits from runs of 8-bit codes. Debian's FAISS is built without vector
/// code, so this does the arithmetic in its place. Private to this folder.
class BestHits {
 public:
  /// Code `c` in dimension `i` stands for `lows[i] + (c + 0.5) / 255 * ranges[i]`, as in FAISS.
  BestHits(std::span<const float> query, std::span<const float> lows, std::span<const float> ranges,
           const VectorIndex::Search& search);

  void scan(const std::uint8_t* codes, std::span<const std::int64_t> ids);

  bool full() const { return kept_.size() >= search_->hits; }

  /// Best first.
  std::vector<VectorIndex::Hit> finish();

 private:
  void keep_only_best();

  const VectorIndex::Search* search_;
  std::vector<std::int16_t> weights_;
  float scale_ = 0;  // A true product is `bias_ + scale_ *` the integer one.
  float bias_ = 0;
  std::int32_t threshold_ = std::numeric_limits<std::int32_t>::min();
  std::size_t scanned_ = 0;
  std::vector<std::int64_t> ids_;  // Of every hit so far, kept or not.

  /// Each packs the negated product into its high bits and a place in `ids_` into its low ones,
  /// because plain integers sort in vector code.
  std::vector<std::uint64_t> kept_;
};

}  // namespace akin
