#include "common/snapshot/searcher.h"

#include <utility>

#include <vector>
#include "common/core/error.h"
#include "common/core/log.h"
#include "common/snapshot/named_model.h"
#include "common/snapshot/publish.h"
#include "common/snapshot/snapshot.h"

namespace akin {
namespace {

constexpr int max_attempts = 5;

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

/// The connections to one catalogue, and its latest snapshot. Thread-safe.
class Searcher::Session {
 public:
  explicit Session(const std::filesystem::path& folder)
      : first_(*idle_.emplace_back(std::make_unique<Catalog>(folder))) {}

  /// Only for what any thread may ask of it.
  const Catalog& first_connection() const { return first_; }

  /// Returns false, having done nothing, if a new connection would be to another catalogue.
  bool connect(const std::function<void(Session&, Catalog&)>& work) {
    const auto give_back = [this](Catalog* catalog) {
      const std::scoped_lock lock(idle_mutex_);
      idle_.emplace_back(catalog);
    };
    std::unique_ptr<Catalog, decltype(give_back)> catalog(nullptr, give_back);
    if (const std::scoped_lock lock(idle_mutex_); !idle_.empty()) {
      catalog.reset(idle_.back().release());
      idle_.pop_back();
    }
    if (!catalog) {
      std::unique_ptr<Catalog> opened;
      as_own_fault([&] { opened = std::make_unique<Catalog>(first_.folder()); });
      if (!first_.is_current()) return false;
      catalog.reset(opened.release());
    }
    work(*this, *catalog);
    return true;
  }

  void run(Catalog& catalog, const std::function<void(View&)>& query) {
    // The transaction takes its first read under the lock, so no snapshot can be newer than it.
    const ReadTransaction transaction(catalog);
    std::unique_lock lock(snapshot_mutex_);
    if (!snapshot_ || snapshot_->revision() != catalog.revision()) {
      snapshot_ = std::make_shared<Snapshot>(catalog, snapshot_.get(), unusable_base_);
    }
    const std::shared_ptr<const Snapshot> snapshot = snapshot_;
    lock.unlock();

    View view{catalog, *snapshot, *snapshot};
    query(view);
  }

  /// Throws if the model is damaged, which no new base would mend.
  void recover(Catalog& catalog) {
    if (catalog.writable()) as_own_fault([&] { repair_base(catalog); });
    const ReadTransaction transaction(catalog);
    const std::optional<BaseRecord> base = read_base_record(catalog);
    const bool is_unusable =
        base && !catalog.writable() && read_model(catalog) && !open_intact_base(catalog);

    const std::scoped_lock lock(snapshot_mutex_);
    snapshot_.reset();
    if (is_unusable) {
      log_warning(
          "the index files are missing or damaged, and the catalogue is read-only: searching "
          "without them");
      unusable_base_ = base->generation;
    }
  }

 private:
  std::mutex idle_mutex_;
  std::vector<std::unique_ptr<Catalog>> idle_;
  const Catalog& first_;

  std::mutex snapshot_mutex_;
  std::shared_ptr<const Snapshot> snapshot_;
  std::int64_t unusable_base_ = 0;
};

Searcher::Searcher(const std::filesystem::path& folder)
    : folder_(std::filesystem::absolute(folder)), session_(std::make_shared<Session>(folder_)) {
  fixed_settings_ = session_->first_connection().fixed_settings();
}

Searcher::~Searcher() = default;

AnalysisSettings Searcher::settings() {
  return read_catalog([](Catalog& catalog) { return catalog.settings(); });
}

void Searcher::connect(const std::function<void(Catalog&)>& work) {
  in_session([&](Session& /*session*/, Catalog& catalog) { work(catalog); });
}

void Searcher::run(const std::function<void(View&)>& query) {
  in_session([&](Session& session, Catalog& catalog) {
    try {
      session.run(catalog, query);
    } catch (const Error& error) {
      if (error.kind() != Error::Kind::corrupt || !catalog.is_current()) throw;
      log_debug(error.what());
      session.recover(catalog);
      session.run(catalog, query);
    }
  });
}

void Searcher::in_session(const std::function<void(Session&, Catalog&)>& work) {
  for (int attempt = 0; attempt < max_attempts; ++attempt) {
    const std::shared_ptr<Session> session = current_session();
    // A frozen connection takes no locks, so what it read while someone wrote cannot be trusted.
    const auto was_disturbed = [&first = session->first_connection()] {
      return first.is_frozen() && !first.is_current();
    };
    try {
      if (session->connect(work) && !was_disturbed()) return;
    } catch (const Error&) {
      if (!was_disturbed()) throw;
    }
  }
  throw Error(Error::Kind::unavailable, "the catalogue keeps changing: try again");
}

std::shared_ptr<Searcher::Session> Searcher::current_session() {
  const std::scoped_lock lock(mutex_);
  if (session_ && session_->first_connection().is_current()) return session_;

  session_.reset();
  std::shared_ptr<Session> fresh;
  as_own_fault([&] { fresh = std::make_shared<Session>(folder_); });
  if (fresh->first_connection().fixed_settings() != fixed_settings_) {
    throw Error(Error::Kind::unavailable, "the catalogue that is now in " + folder_.string() +
                                              " was made with other settings: start akin again");
  }
  log_info("opened the catalogue in " + folder_.string() + " again, since its files have changed");
  return session_ = fresh;
}

}  // namespace akin
