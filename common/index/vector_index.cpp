#include "common/index/vector_index.h"

#include <faiss/Clustering.h>
#include <faiss/IndexFlat.h>
#include <faiss/IndexScalarQuantizer.h>
#include <faiss/impl/FaissException.h>
#include <faiss/index_io.h>
#include <omp.h>

#include <algorithm>
#include <bit>
#include <cmath>

#include "common/core/error.h"
#include "common/dsp/linear_algebra.h"
#include "common/dsp/sorting.h"
#include "common/index/best_hits.h"

namespace akin {
namespace {

/// Up to this many vectors, reading them all is quicker than choosing among clusters.
constexpr std::size_t max_unclustered = 4096;

constexpr std::size_t samples_per_cluster = 64;
constexpr int clustering_rounds = 10;

std::size_t cluster_count(std::size_t vectors) {
  return vectors <= max_unclustered ? 1 : std::lround(std::sqrt(vectors));
}

/// OpenMP's threads would spin between FAISS's many small loops, at the cost of akin's own.
void keep_faiss_on_this_thread() { omp_set_num_threads(1); }

Matrix centroids_of(const faiss::IndexIVF& index) {
  const float* first = static_cast<const faiss::IndexFlat&>(*index.quantizer).get_xb();
  return {{first, first + index.nlist * index.d}, static_cast<std::size_t>(index.d)};
}

/// The clusters with the highest `promise` that hold at least `wanted` vectors, best first.
std::vector<std::uint32_t> choose_clusters(const faiss::InvertedLists& lists,
                                           std::span<const float> promise, std::size_t wanted) {
  // Sorting plain integers, with the promise above the cluster's number, runs in vector code.
  std::vector<std::uint64_t> keys(promise.size());
  for (std::uint32_t cluster = 0; cluster < keys.size(); ++cluster) {
    const auto bits = std::bit_cast<std::uint32_t>(promise[cluster]);
    const std::uint32_t falling = std::signbit(promise[cluster]) ? bits : bits ^ 0x7FFF'FFFF;
    keys[cluster] = std::uint64_t{falling} << 32 | cluster;
  }
  sort_keys(keys);
  std::vector<std::uint32_t> chosen;
  for (std::size_t held = 0; held < wanted && chosen.size() < keys.size();) {
    held += lists.list_size(chosen.emplace_back(keys[chosen.size()]));
  }
  return chosen;
}

}  // namespace

std::size_t VectorIndex::sample_size(std::size_t count) {
  return std::min(count, std::max(max_unclustered, cluster_count(count) * samples_per_cluster));
}

VectorIndex::VectorIndex(const Matrix& sample, std::size_t count) {
  keep_faiss_on_this_thread();
  const std::size_t dimensions = sample.columns();
  const std::size_t clusters = std::clamp<std::size_t>(sample.rows(), 1, cluster_count(count));
  auto centroids = std::make_unique<faiss::IndexFlatL2>(dimensions);
  if (clusters == 1) {
    centroids->add(1, column_means(sample).data());
  } else {
    faiss::Clustering clustering(dimensions, clusters);
    clustering.niter = clustering_rounds;
    clustering.min_points_per_centroid = 1;
    clustering.train(sample.rows(), sample.values().data(), *centroids);
  }
  index_ = std::make_unique<faiss::IndexIVFScalarQuantizer>(
      centroids.release(), dimensions, clusters, faiss::ScalarQuantizer::QT_8bit,
      faiss::METRIC_INNER_PRODUCT, /*encode_residual=*/false);
  index_->own_fields = true;
  const Matrix& ranges = sample.empty() ? Matrix(1, dimensions) : sample;
  index_->sq.train(ranges.rows(), ranges.values().data());
  index_->is_trained = true;
  centroids_ = centroids_of(*index_);
}

VectorIndex::VectorIndex(const MappedFile& file) {
  // FAISS maps the file by itself. This name reaches it even if it has since been deleted.
  const std::string name = "/proc/self/fd/" + std::to_string(file.descriptor().number());
  try {
    std::unique_ptr<faiss::Index> index(
        faiss::read_index(name.c_str(), faiss::IO_FLAG_MMAP | faiss::IO_FLAG_READ_ONLY));
    BlockReader::require(dynamic_cast<faiss::IndexIVFScalarQuantizer*>(index.get()), "index type");
    index_.reset(static_cast<faiss::IndexIVFScalarQuantizer*>(index.release()));
  } catch (const faiss::FaissException& failure) {
    throw Error(Error::Kind::corrupt, std::string("an index file is damaged: ") + failure.what());
  }
  centroids_ = centroids_of(*index_);
}

VectorIndex::VectorIndex(VectorIndex&&) noexcept = default;
VectorIndex::~VectorIndex() = default;

std::size_t VectorIndex::size() const { return index_->ntotal; }

void VectorIndex::add(const Matrix& vectors, std::span<const std::int64_t> ids) {
  keep_faiss_on_this_thread();
  if (!ids.empty()) index_->add_with_ids(ids.size(), vectors.values().data(), ids.data());
}

void VectorIndex::save(const std::filesystem::path& path) const {
  // FAISS would only print a failure to flush, so the file is opened and closed here.
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(std::fopen(path.c_str(), "wbe"),
                                                       std::fclose);
  try {
    if (file) faiss::write_index(index_.get(), file.get());
  } catch (const faiss::FaissException&) {
    throw_errno("cannot write " + path.string());
  }
  if (!file || std::fclose(file.release()) != 0) throw_errno("cannot write " + path.string());
}

std::vector<std::vector<VectorIndex::Hit>> VectorIndex::search(const Matrix& queries,
                                                               const Search& search) const {
  const faiss::InvertedLists& lists = *index_->invlists;
  const std::span<const float> trained = index_->sq.trained;
  const auto scan = [&](BestHits& best, std::size_t cluster) {
    best.scan(lists.get_codes(cluster), {lists.get_ids(cluster), lists.list_size(cluster)});
  };

  // Each query's best cluster goes first, to raise its threshold. The rest are read cluster by
  // cluster, so that one trip to memory serves all the queries that want it.
  const Matrix promise = row_products(queries, centroids_);
  std::vector<BestHits> best;
  std::vector<std::size_t> clusters_read;
  std::vector<std::vector<std::uint32_t>> visitors(centroids_.rows());
  for (std::size_t query = 0; query < queries.rows(); ++query) {
    best.emplace_back(queries.row(query), trained.first(index_->d), trained.last(index_->d),
                      search);
    const auto chosen = choose_clusters(lists, promise.row(query), std::max(search.scan, 1UL));
    scan(best.back(), chosen.front());
    for (const std::uint32_t cluster : std::span(chosen).subspan(1)) {
      visitors[cluster].push_back(query);
    }
    clusters_read.push_back(chosen.size());
  }
  for (std::size_t cluster = 0; cluster < visitors.size(); ++cluster) {
    for (const std::uint32_t query : visitors[cluster]) scan(best[query], cluster);
  }

  std::vector<std::vector<Hit>> hits;
  for (std::size_t query = 0; query < queries.rows(); ++query) {
    if (!best[query].full()) {
      const auto all = choose_clusters(lists, promise.row(query), size());
      for (std::size_t i = clusters_read[query]; i < all.size() && !best[query].full(); ++i) {
        scan(best[query], all[i]);
      }
    }
    hits.push_back(best[query].finish());
  }
  return hits;
}

}  // namespace akin
