#include "common/snapshot/searcher.h"

#include <utility>

#include "common/core/error.h"
#include "common/core/log.h"
#include "common/snapshot/publish.h"
#include "common/snapshot/snapshot.h"

namespace akin {
namespace {

/// A catalogue that has gone or changed since it was opened is no fault of the caller's.
void as_own_fault(const std::function<void()>& work) {
  try {
    work();
  } catch (const Error& error) {
    if (error.kind() != Error::Kind::not_found && error.kind() != Error::Kind::conflict) throw;
    throw Error(Error::Kind::unavailable, error.what());
  }
}

}  // namespace

Searcher::Searcher(const std::filesystem::path& folder) : folder_(folder) {
  settings_ = idle_connections_.emplace_back(std::make_unique<Catalog>(folder_))->settings();
}

void Searcher::connect(const std::function<void(Catalog&)>& work) {
  const auto give_back = [this](Catalog* catalog) {
    const std::scoped_lock lock(connections_mutex_);
    idle_connections_.emplace_back(catalog);
  };
  std::unique_ptr<Catalog, decltype(give_back)> catalog(nullptr, give_back);
  if (const std::scoped_lock lock(connections_mutex_); !idle_connections_.empty()) {
    catalog.reset(idle_connections_.back().release());
    idle_connections_.pop_back();
  }
  if (!catalog) as_own_fault([&] { catalog.reset(new Catalog(folder_)); });
  work(*catalog);
}

void Searcher::run(const std::function<void(View&)>& query) {
  connect([&](Catalog& catalog) {
    try {
      run_once(catalog, query);
    } catch (const Error& error) {
      if (error.kind() != Error::Kind::corrupt) throw;
      log_debug(error.what());
      recover(catalog);
      run_once(catalog, query);
    }
  });
}

void Searcher::run_once(Catalog& catalog, const std::function<void(View&)>& query) {
  // The transaction takes its first read under the lock, so no snapshot can be newer than it.
  const ReadTransaction transaction(catalog);
  std::unique_lock lock(snapshot_mutex_);
  if (!snapshot_ || snapshot_->revision() != catalog.revision()) {
    snapshot_ = std::make_shared<Snapshot>(catalog, snapshot_.get(), unusable_base_);
  }
  const std::shared_ptr<const Snapshot> snapshot = snapshot_;
  lock.unlock();
  View view{catalog, *snapshot};
  query(view);
}

void Searcher::recover(Catalog& catalog) {
  if (catalog.writable()) as_own_fault([&] { repair_base(catalog); });
  const std::optional<BaseRecord> base = read_base_record(catalog);
  const bool is_unusable = base && !catalog.writable() && !is_base_intact(catalog);
  const std::scoped_lock lock(snapshot_mutex_);
  snapshot_.reset();
  if (is_unusable) {
    log_warning(
        "the index files are missing or damaged, and the catalogue is read-only: searching without "
        "them");
    unusable_base_ = base->generation;
  }
}

}  // namespace akin
