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
class Space;

/// One consistent revision of a catalogue, for the length of one query, on one thread.
struct View {
  Catalog& catalog;
  const Snapshot& snapshot;
  const Space& space;  ///< In which tracks are ranked: the snapshot itself, or one of its facets.
};

/// Gives any number of threads the latest revision of the catalogue in a folder, whoever writes to
/// it, and even if it is replaced by another with the same fingerprint and excerpt.
class Searcher {
 public:
  /// Throws as opening a `Catalog` does.
  explicit Searcher(const std::filesystem::path& folder);

  ~Searcher();

  /// As they are now. A network may be added at any time.
  AnalysisSettings settings();

  /// Runs `work` on a connection of its own, with no transaction. Throws `unavailable` if the
  /// folder no longer has such a catalogue. On a read-only one, `work` may be run again.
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

  /// Returns `change(catalog)`, once its `WriteTransaction` has been committed. Any `go_on` is
  /// called while it waits for the lock and just before the commit, and may throw to give up.
  template <typename Change>
  auto write(const Change& change, const std::function<void()>& go_on = {}) {
    std::optional<std::invoke_result_t<Change, Catalog&>> result;
    connect([&](Catalog& catalog) {
      WriteTransaction transaction(catalog, go_on);
      result.emplace(change(catalog));
      if (go_on) go_on();
      transaction.commit();
    });
    return std::move(*result);
  }

 private:
  class Session;

  void run(const std::function<void(View&)>& query);
  void in_session(const std::function<void(Session&, Catalog&)>& work);
  std::shared_ptr<Session> current_session();

  const std::filesystem::path folder_;
  AnalysisSettings fixed_settings_;  // With no network.
  std::mutex mutex_;
  std::shared_ptr<Session> session_;  // Null while the folder has no catalogue that will do.
};

}  // namespace akin
