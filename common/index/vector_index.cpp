#include "common/index/vector_index.h"

#include <faiss/Clustering.h>
#include <faiss/IndexFlat.h>
#include <faiss/IndexScalarQuantizer.h>
#include <faiss/impl/FaissException.h>
#include <faiss/index_io.h>
#include <omp.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <mutex>
#include <ranges>

#include "common/core/error.h"
#include "common/core/parallel.h"
#include "common/index/best_hits.h"
#include "common/index/cluster_chooser.h"

namespace akin {
namespace {

using Ivf = faiss::IndexIVFScalarQuantizer;

/// Up to this many vectors, reading them all is quicker than choosing among clusters.
constexpr std::size_t max_unclustered = 4096;

/// Fewer would not repay a thread.
constexpr std::size_t queries_per_thread = 200;
constexpr std::size_t visits_per_task = 128;

constexpr std::size_t samples_per_cluster = 48;
constexpr int clustering_rounds = 8;

std::size_t cluster_count(std::size_t vectors) {
  return vectors <= max_unclustered ? 1 : std::lround(2 * std::sqrt(vectors));
}

/// OpenMP's threads would spin between FAISS's many small loops, at the cost of akin's own.
void keep_faiss_on_this_thread() { omp_set_num_threads(1); }

/// Assigns vectors to clusters, which is most of the work of building, on akin's threads.
struct Centroids final : faiss::IndexFlatIP {
  using IndexFlatIP::IndexFlatIP;

  void search(std::int64_t count, const float* vectors, std::int64_t k, float* products,
              std::int64_t* nearest, const faiss::SearchParameters* parameters) const override {
    constexpr std::int64_t batch_vectors = 512;
    parallel_for((count + batch_vectors - 1) / batch_vectors, [&](std::size_t batch) {
      keep_faiss_on_this_thread();
      const std::int64_t first = batch * batch_vectors;
      IndexFlatIP::search(std::min(batch_vectors, count - first), vectors + first * d, k,
                          products + first * k, nearest + first * k, parameters);
    });
  }
};

std::unique_ptr<Ivf> empty_index(const Matrix& centroids, const faiss::ScalarQuantizer& codes) {
  auto quantizer = std::make_unique<Centroids>(centroids.columns());
  quantizer->add(centroids.rows(), centroids.values().data());
  auto index = std::make_unique<Ivf>(quantizer.release(), centroids.columns(), centroids.rows(),
                                     codes.qtype, faiss::METRIC_INNER_PRODUCT,
                                     /*encode_residual=*/false);
  index->own_fields = true;
  index->sq = codes;
  index->is_trained = true;
  return index;
}

std::unique_ptr<Ivf> train(const Matrix& sample, std::size_t count) {
  keep_faiss_on_this_thread();
  const std::size_t dimensions = sample.columns();
  faiss::ScalarQuantizer codes(dimensions, faiss::ScalarQuantizer::QT_8bit);
  const Matrix& ranges = sample.empty() ? Matrix(1, dimensions) : sample;
  codes.train(ranges.rows(), ranges.values().data());

  const std::size_t clusters = std::clamp<std::size_t>(sample.rows(), 1, cluster_count(count));
  if (clusters == 1) return empty_index(Matrix(1, dimensions), codes);
  faiss::Clustering clustering(dimensions, clusters);
  clustering.niter = clustering_rounds;
  clustering.spherical = true;
  clustering.min_points_per_centroid = 1;
  Centroids assigner(dimensions);
  clustering.train(sample.rows(), sample.values().data(), assigner);
  return empty_index({clustering.centroids, dimensions}, codes);
}

std::unique_ptr<Ivf> open(const MappedFile& file) {
  // FAISS maps the file by itself. This name reaches it even if it has since been deleted.
  const std::string name = "/proc/self/fd/" + std::to_string(file.descriptor().number());
  try {
    std::unique_ptr<faiss::Index> index(
        faiss::read_index(name.c_str(), faiss::IO_FLAG_MMAP | faiss::IO_FLAG_READ_ONLY));
    BlockReader::require(dynamic_cast<Ivf*>(index.get()), "index type");
    return std::unique_ptr<Ivf>(static_cast<Ivf*>(index.release()));
  } catch (const faiss::FaissException& failure) {
    throw Error(Error::Kind::corrupt, std::string("an index file is damaged: ") + failure.what());
  }
}

Matrix centroids_of(const Ivf& index) {
  const float* first = static_cast<const faiss::IndexFlat&>(*index.quantizer).get_xb();
  return {{first, first + index.nlist * index.d}, static_cast<std::size_t>(index.d)};
}

std::span<const std::int64_t> ids_in(const Ivf& index, std::size_t cluster) {
  return {index.invlists->get_ids(cluster), index.invlists->list_size(cluster)};
}

/// How much a cluster counts towards `search.scan`: its size, times the root of the share that is
/// accepted, by a sample. Fewer vectors have their nearest in a larger share of the clusters.
std::size_t weight_of(const Ivf& index, std::size_t cluster, const VectorIndex::Search& search) {
  const std::span<const std::int64_t> ids = ids_in(index, cluster);
  if (!search.accepts_few) return ids.size();
  const std::size_t stride = ids.size() / 8 + 1;
  std::size_t accepted = 0;
  for (std::size_t i = cluster % stride; i < ids.size(); i += stride) {
    if (search.accept(ids[i])) accepted += stride;
  }
  return std::sqrt(accepted * ids.size());
}

struct Visit {
  std::uint32_t cluster;
  std::uint32_t query;
};

/// To all but the first of each query's clusters. Those to one cluster come together. Those of a
/// lone query stay nearest first.
std::vector<Visit> later_visits(std::span<const std::vector<std::uint32_t>> chosen) {
  std::vector<Visit> visits;
  for (std::uint32_t query = 0; query < chosen.size(); ++query) {
    for (const std::uint32_t cluster : chosen[query] | std::views::drop(1))
      visits.push_back({cluster, query});
  }
  if (chosen.size() > 1) std::ranges::sort(visits, {}, &Visit::cluster);
  return visits;
}

}  // namespace

std::size_t VectorIndex::sample_size(std::size_t count) {
  return std::min(count, std::max(max_unclustered, cluster_count(count) * samples_per_cluster));
}

VectorIndex::VectorIndex(std::unique_ptr<Ivf> index)
    : index_(std::move(index)), chooser_(std::make_unique<ClusterChooser>(centroids_of(*index_))) {}

VectorIndex::VectorIndex(const Matrix& sample, std::size_t count)
    : VectorIndex(train(sample, count)) {}

VectorIndex::VectorIndex(const MappedFile& file) : VectorIndex(open(file)) {}

VectorIndex::VectorIndex(VectorIndex&&) noexcept = default;
VectorIndex::~VectorIndex() = default;

std::size_t VectorIndex::size() const { return index_->ntotal; }

bool VectorIndex::suits(std::size_t count) const {
  constexpr double tolerance = 1.25;
  const double ratio = static_cast<double>(cluster_count(count)) / index_->nlist;
  return index_->nlist > 1 && std::max(ratio, 1 / ratio) < tolerance;
}

VectorIndex VectorIndex::copy(
    const std::function<std::optional<std::int64_t>(std::int64_t)>& renumber) const {
  std::unique_ptr<Ivf> result = empty_index(centroids_of(*index_), index_->sq);
  for (std::size_t cluster = 0; cluster < index_->nlist; ++cluster) {
    const std::uint8_t* code = index_->invlists->get_codes(cluster);
    for (const std::int64_t id : ids_in(*index_, cluster)) {
      if (const std::optional<std::int64_t> kept = renumber(id)) {
        result->invlists->add_entry(cluster, *kept, code);
        ++result->ntotal;
      }
      code += index_->code_size;
    }
  }
  return VectorIndex(std::move(result));
}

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
  const std::span<const float> trained = index_->sq.trained;
  const auto scan = [&](BestHits& best, std::size_t cluster) {
    best.scan(index_->invlists->get_codes(cluster), ids_in(*index_, cluster));
  };
  const auto choose = [&](std::size_t query, std::size_t wanted) {
    return chooser_->choose(queries.row(query), wanted, size(), [&](std::size_t cluster) {
      return weight_of(*index_, cluster, search);
    });
  };

  const auto for_each = [threads = threads_for(queries.rows(), queries_per_thread)](
                            std::size_t count, const std::function<void(std::size_t)>& work) {
    parallel_for(count, work, threads);
  };

  // Each query's best cluster goes first, to raise its threshold.
  std::vector<std::optional<BestHits>> best(queries.rows());
  std::vector<std::vector<std::uint32_t>> chosen(queries.rows());
  for_each(queries.rows(), [&](std::size_t query) {
    best[query].emplace(queries.row(query), trained.first(index_->d), trained.last(index_->d),
                        search);
    chosen[query] = choose(query, search.scan);
    scan(*best[query], chosen[query].front());
  });

  // The rest are read cluster by cluster, so that one trip to memory serves all the queries that
  // want it.
  const std::vector<Visit> visits = later_visits(chosen);
  std::vector<std::mutex> mutexes(queries.rows());
  for_each((visits.size() + visits_per_task - 1) / visits_per_task, [&](std::size_t task) {
    for (const auto [cluster, query] :
         std::span(visits).subspan(task * visits_per_task) | std::views::take(visits_per_task)) {
      const std::scoped_lock lock(mutexes[query]);
      scan(*best[query], cluster);
    }
  });

  std::vector<std::vector<Hit>> hits(queries.rows());
  for_each(queries.rows(), [&](std::size_t query) {
    if (!best[query]->full() && chosen[query].size() < index_->nlist) {
      const std::vector<std::uint32_t> all = choose(query, std::numeric_limits<std::size_t>::max());
      for (std::size_t i = chosen[query].size(); i < all.size() && !best[query]->full(); ++i) {
        scan(*best[query], all[i]);
      }
    }
    hits[query] = best[query]->finish();
  });
  return hits;
}

}  // namespace akin
