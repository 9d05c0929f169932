#include "common/index/cluster_chooser.h"

#include <faiss/impl/ScalarQuantizer.h>

#include <algorithm>
#include <numeric>

#include "common/index/best_hits.h"

namespace akin {

ClusterChooser::ClusterChooser(const Matrix& centroids)
    : codes_(centroids.values().size()), clusters_(centroids.rows()) {
  faiss::ScalarQuantizer quantizer(centroids.columns(), faiss::ScalarQuantizer::QT_8bit);
  quantizer.train(centroids.rows(), centroids.values().data());
  quantizer.compute_codes(centroids.values().data(), codes_.data(), centroids.rows());
  const auto middle = quantizer.trained.begin() + centroids.columns();
  lows_.assign(quantizer.trained.begin(), middle);
  ranges_.assign(middle, quantizer.trained.end());
  std::iota(clusters_.begin(), clusters_.end(), 0);
}

std::vector<std::uint32_t> ClusterChooser::choose(
    std::span<const float> query, std::size_t wanted, std::size_t total,
    const std::function<std::size_t(std::size_t)>& weight_of) const {
  if (clusters_.size() == 1) return {0};
  // Ranking a few is much quicker than ranking all, so it starts with a few more than are likely.
  const std::size_t likely = clusters_.size() * std::min(wanted, total) / (total + 1);
  std::vector<std::uint32_t> chosen;
  std::size_t weight = 0;
  for (std::size_t count = likely * 5 / 4 + 3; chosen.size() < clusters_.size(); count *= 4) {
    const VectorIndex::Search search{.hits = count};
    BestHits best(query, lows_, ranges_, search);
    best.scan(codes_.data(), clusters_);
    for (const auto ranked = best.finish(); chosen.size() < ranked.size();) {
      weight += weight_of(chosen.emplace_back(ranked[chosen.size()].id));
      if (weight >= wanted) return chosen;
    }
  }
  return chosen;
}

}  // namespace akin
