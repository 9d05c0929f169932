#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "common/core/mapped_file.h"
#include "common/core/matrix.h"

namespace faiss {
struct IndexIVFScalarQuantizer;
}

namespace akin {

class ClusterChooser;

/// Finds the stored vectors that have the largest inner products with a query. It is a FAISS index
/// of 8-bit codes in clusters, one cluster when small. Searches may run at once on many threads.
class VectorIndex {
 public:
  struct Hit {
    std::int64_t id;
    float product;  ///< With the 8-bit code, so only close to the true product.
  };

  struct Search {
    std::size_t hits;  ///< For each query. There are fewer only if fewer vectors are accepted.
    std::size_t scan;  ///< The nearest clusters are read until they hold this many vectors.
    std::function<bool(std::int64_t id)> accept;  ///< Thread-safe. Unset accepts all.
    bool accepts_few = false;  ///< If so, rejected vectors count for less towards `scan`.
  };

  /// How many vectors to give as the sample for an index that will hold `count`.
  static std::size_t sample_size(std::size_t count);

  /// An empty index for about `count` vectors like those in `sample`, whose number of columns is a
  /// multiple of `code_length_step`. Values outside the sample's range are clipped to it.
  VectorIndex(const Matrix& sample, std::size_t count);

  /// Opens a saved index, with no work for each vector. Throws `corrupt`.
  explicit VectorIndex(const MappedFile& file);

  VectorIndex(VectorIndex&&) noexcept;
  ~VectorIndex();

  std::size_t size() const;

  /// Whether its clusters would do for `count` vectors, as well as new ones would.
  bool suits(std::size_t count) const;

  /// A copy that can be added to. `renumber` gives each id's new value, or nothing to drop it.
  VectorIndex copy(const std::function<std::optional<std::int64_t>(std::int64_t)>& renumber) const;

  void add(const Matrix& vectors, std::span<const std::int64_t> ids);
  void save(const std::filesystem::path& path) const;

  /// For each row of `queries`, its hits, best first. Many queries are shared among the cores.
  std::vector<std::vector<Hit>> search(const Matrix& queries, const Search& search) const;

 private:
  explicit VectorIndex(std::unique_ptr<faiss::IndexIVFScalarQuantizer> index);

  std::unique_ptr<faiss::IndexIVFScalarQuantizer> index_;
  std::unique_ptr<const ClusterChooser> chooser_;
};

}  // namespace akin
