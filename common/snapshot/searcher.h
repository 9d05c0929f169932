#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <type_traits>
#include <vector>

#include "common/catalog/catalog.h"

namespace akin {

class Snapshot;

/// One consistent revision of a catalogue, for the length of one query, on one thread.
struct View {
  Catalog& catalog;
  const Snapshot& snapshot;
};

/// Gives any number of threads the latest revision of a catalogue, whoever writes to it.
class Searcher {
 public:
  /// Throws as opening a `Catalog` does.
  explicit Searcher(const std::filesystem::path& folder);

  const AnalysisSettings& settings() const { return settings_; }

  /// Runs `work` on a connection of its own, with no transaction. Throws `unavailable` if the
  /// catalogue can no longer be opened.
  void connect(const std::function<void(Catalog&)>& work);

  /// Returns `query(view)`. If that finds the index files damaged, it runs again once they have
  /// been repaired, or without them if they cannot be.
  template <typename Query>
  auto read(const Query& query) {
    std::optional<std::invoke_result_t<Query, View&>> result;
    run([&](View& view) { result.emplace(query(view)); });
    return std::move(*result);
  }

  /// Returns `query(catalog)`, from inside a `ReadTransaction`, without loading a snapshot.
  template <typename Query>
  auto read_catalog(const Query& query) {
    std::optional<std::invoke_result_t<Query, Catalog&>> result;
    connect([&](Catalog& catalog) {
      const ReadTransaction transaction(catalog);
      result.emplace(query(catalog));
    });
    return std::move(*result);
  }

  /// Returns `change(catalog)`, once its `WriteTransaction` has been committed.
  template <typename Change>
  auto write(const Change& change) {
    std::optional<std::invoke_result_t<Change, Catalog&>> result;
    connect([&](Catalog& catalog) {
      WriteTransaction transaction(catalog);
      result.emplace(change(catalog));
      transaction.commit();
    });
    return std::move(*result);
  }

 private:
  void run(const std::function<void(View&)>& query);
  void run_once(Catalog& catalog, const std::function<void(View&)>& query);
  void recover(Catalog& catalog);

  const std::filesystem::path folder_;

  AnalysisSettings settings_;

  std::mutex connections_mutex_;
  std::vector<std::unique_ptr<Catalog>> idle_connections_;

  std::mutex snapshot_mutex_;
  std::shared_ptr<const Snapshot> snapshot_;
  std::int64_t unusable_base_ = 0;
};

}  // namespace akin
