#include "common/index/best_hits.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "common/dsp/byte_products.h"

namespace akin {
namespace {

/// Codes are scanned this many at a time, so that the threshold can rise in between.
constexpr std::size_t codes_per_run = 256;

constexpr float code_steps = 255;

}  // namespace

BestHits::BestHits(std::span<const float> query, std::span<const float> lows,
                   std::span<const float> ranges, const VectorIndex::Search& search)
    : search_(&search), weights_(query.size()) {
  float largest = std::numeric_limits<float>::min();
  for (std::size_t i = 0; i < query.size(); ++i) {
    largest = std::max(largest, std::abs(query[i] * ranges[i] / code_steps));
    bias_ += query[i] * (lows[i] + 0.5F * ranges[i] / code_steps);
  }
  constexpr float largest_weight = std::numeric_limits<std::int16_t>::max();
  scale_ = largest / largest_weight;
  for (std::size_t i = 0; i < query.size(); ++i) {
    weights_[i] = std::lrint(query[i] * ranges[i] / code_steps / largest * largest_weight);
  }
}

void BestHits::scan(const std::uint8_t* codes, std::span<const std::int64_t> ids) {
  std::array<ByteProduct, codes_per_run> products;
  const std::size_t length = weights_.size();
  for (std::size_t first = 0; first < ids.size(); first += codes_per_run) {
    const std::size_t run = std::min(codes_per_run, ids.size() - first);
    const std::size_t count = products_over(weights_, {codes + first * length, run * length},
                                            threshold_, products.data());
    for (const auto& [position, product] : std::span(products).first(count)) {
      const std::int64_t id = ids[first + position];
      if (!search_->accept || search_->accept(id)) kept_.push_back({product, id});
    }
    if (kept_.size() >= 2 * search_->hits) keep_only_best();
  }
}

std::vector<VectorIndex::Hit> BestHits::finish() {
  keep_only_best();
  std::ranges::sort(kept_, [](const Kept& a, const Kept& b) { return is_better(a, b); });
  std::vector<VectorIndex::Hit> hits;
  hits.reserve(kept_.size());
  for (const auto& [product, id] : kept_) hits.push_back({id, bias_ + scale_ * product});
  return hits;
}

bool BestHits::is_better(const Kept& a, const Kept& b) {
  return a.product != b.product ? a.product > b.product : a.id < b.id;
}

void BestHits::keep_only_best() {
  if (kept_.size() <= search_->hits) return;
  const auto first_dropped = kept_.begin() + search_->hits;
  std::ranges::nth_element(kept_, first_dropped,
                           [](const Kept& a, const Kept& b) { return is_better(a, b); });
  threshold_ = first_dropped->product;
  kept_.erase(first_dropped, kept_.end());
}

}  // namespace akin
