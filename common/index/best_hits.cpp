#include "common/index/best_hits.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "common/dsp/byte_products.h"
#include "common/dsp/sorting.h"

namespace akin {
namespace {

/// Codes are scanned in runs, so that the threshold can rise in between. It rises fastest at first.
constexpr std::size_t shortest_run = 64;
constexpr std::size_t longest_run = 2048;

constexpr float code_steps = 255;

/// Turns the order of signed numbers into the reverse order of unsigned ones, and back.
constexpr std::uint32_t reversal = 0x7FFF'FFFF;

std::uint64_t key_of(std::int32_t product, std::size_t place) {
  return std::uint64_t{product ^ reversal} << 32 | place;
}

std::int32_t product_of(std::uint64_t key) { return key >> 32 ^ reversal; }

}  // namespace

BestHits::BestHits(std::span<const float> query, std::span<const float> lows,
                   std::span<const float> ranges, const VectorIndex::Search& search)
    : search_(&search), weights_(query.size()) {
  float largest = std::numeric_limits<float>::min();
  for (std::size_t i = 0; i < query.size(); ++i) {
    largest = std::max(largest, std::abs(query[i] * ranges[i] / code_steps));
    bias_ += query[i] * (lows[i] + 0.5F * ranges[i] / code_steps);
  }
  ids_.reserve(6 * search.hits);
  kept_.reserve(2 * search.hits + shortest_run);
  constexpr float largest_weight = std::numeric_limits<std::int16_t>::max();
  scale_ = largest / largest_weight;
  for (std::size_t i = 0; i < query.size(); ++i) {
    weights_[i] = query[i] * ranges[i] / code_steps / largest * largest_weight;
  }
}

void BestHits::scan(const std::uint8_t* codes, std::span<const std::int64_t> ids) {
  std::array<ByteProduct, longest_run> products;
  while (!ids.empty()) {
    const std::size_t run = std::min(std::clamp(scanned_, shortest_run, longest_run), ids.size());
    const std::span run_codes(codes, run * weights_.size());
    const std::size_t count = products_over(weights_, run_codes, threshold_, products.data());
    for (const auto& [position, product] : std::span(products).first(count)) {
      if (search_->accept && !search_->accept(ids[position])) continue;
      kept_.push_back(key_of(product, ids_.size()));
      ids_.push_back(ids[position]);
    }
    if (kept_.size() >= 2 * search_->hits) keep_only_best();
    scanned_ += run;
    codes += run_codes.size();
    ids = ids.subspan(run);
  }
}

std::vector<VectorIndex::Hit> BestHits::finish() {
  keep_only_best();
  sort_keys(kept_);
  std::vector<VectorIndex::Hit> hits;
  hits.reserve(kept_.size());
  for (const std::uint64_t key : kept_) {
    hits.push_back({ids_[static_cast<std::uint32_t>(key)], bias_ + scale_ * product_of(key)});
  }
  return hits;
}

void BestHits::keep_only_best() {
  if (kept_.size() <= search_->hits) return;
  std::ranges::nth_element(kept_, kept_.begin() + search_->hits);
  threshold_ = product_of(kept_[search_->hits]);
  kept_.resize(search_->hits);
}

}  // namespace akin
