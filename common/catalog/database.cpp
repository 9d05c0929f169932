#include "common/catalog/database.h"

#define SQLITE_ENABLE_PREUPDATE_HOOK  // The library has it, and its header asks to be told so.

#include <SQLiteCpp/Backup.h>
#include <SQLiteCpp/Database.h>
#include <SQLiteCpp/Statement.h>
#include <sqlite3.h>

#include <format>

#include <array>
#include <bit>
#include "common/core/error.h"
#include "common/core/hash.h"
#include "common/core/percent_encoding.h"

namespace akin {
namespace {

/// Writers queue on a file lock, so SQLite itself is busy only while it recovers from a crash.
constexpr int busy_timeout_ms = 60'000;

template <typename Call>
decltype(auto) translating_errors(const Call& call) {
  try {
    return call();
  } catch (const SQLite::Exception& failure) {
    const int code = failure.getErrorCode();
    if (code == SQLITE_CORRUPT || code == SQLITE_NOTADB) {
      throw Error(Error::Kind::corrupt,
                  std::format("the catalogue is damaged: {}", failure.what()));
    }
    if (code == SQLITE_FULL) {
      throw Error(Error::Kind::unavailable, "the disk is full: make room, and run this again");
    }
    const bool is_our_fault = code == SQLITE_ERROR || code == SQLITE_CONSTRAINT;
    throw Error(is_our_fault ? Error::Kind::internal : Error::Kind::unavailable,
                std::format("cannot use the catalogue: {}", failure.what()));
  }
}

std::string uri_of(const std::filesystem::path& file, Database::Access access) {
  std::string uri = "file://" + percent_encoded(std::filesystem::absolute(file).native());
  if (access == Database::Access::read_only) uri += "?readonly_shm=1";
  if (access == Database::Access::immutable) uri += "?immutable=1";
  return uri;
}

/// SQLite may show a whole number in a REAL column as either type.
std::uint64_t hash_value(sqlite3_value* value, std::uint64_t seed) {
  const int type = sqlite3_value_type(value);
  if (type == SQLITE_INTEGER || type == SQLITE_FLOAT) {
    const std::array both = {sqlite3_value_int64(value),
                             std::bit_cast<sqlite3_int64>(sqlite3_value_double(value) + 0.0)};
    return hash_bytes(std::as_bytes(std::span(both)), seed);
  }
  const auto* bytes = static_cast<const std::byte*>(sqlite3_value_blob(value));
  return hash_bytes({bytes, std::size_t(sqlite3_value_bytes(value))}, seed + type);
}

void show_change(void* watcher, sqlite3* connection, int operation, const char* /*schema*/,
                 const char* table, sqlite3_int64 /*old_rowid*/, sqlite3_int64 /*new_rowid*/) {
  const auto show = [&](auto* read) {
    const auto value = [connection, read](int column) {
      sqlite3_value* found = nullptr;
      read(connection, column, &found);
      return found;
    };
    (*static_cast<Database::RowWatcher*>(watcher))(table,
                                                   {sqlite3_preupdate_count(connection), value});
  };
  if (operation != SQLITE_INSERT) show(sqlite3_preupdate_old);
  if (operation != SQLITE_DELETE) show(sqlite3_preupdate_new);
}

}  // namespace

std::int64_t StoredRow::integer(int column) const {
  sqlite3_value* value = value_(column);
  return value == nullptr ? 0 : sqlite3_value_int64(value);
}

std::uint64_t StoredRow::hash(std::uint64_t seed) const {
  for (int column = 0; column < columns_; ++column) {
    // A damaged record may have no value to give.
    if (sqlite3_value* value = value_(column)) seed = hash_value(value, seed);
  }
  return seed;
}

Query::~Query() { statement_.tryReset(); }

bool Query::step() {
  return translating_errors([&] { return statement_.executeStep(); });
}

std::int64_t Query::integer(int column) const { return statement_.getColumn(column).getInt64(); }
double Query::real(int column) const { return statement_.getColumn(column).getDouble(); }
std::string Query::text(int column) const { return statement_.getColumn(column).getString(); }

ByteView Query::bytes(int column) const {
  const SQLite::Column value = statement_.getColumn(column);
  return {static_cast<const std::byte*>(value.getBlob()), std::size_t(value.getBytes())};
}

void Query::bind_integer(std::int64_t value) { statement_.bind(++bound_, value); }
void Query::bind(double value) { statement_.bind(++bound_, value); }
void Query::bind(const std::string& text) { statement_.bind(++bound_, text); }

void Query::bind(ByteView bytes) {
  // A null pointer would bind NULL.
  const void* data = bytes.empty() ? static_cast<const void*>("") : bytes.data();
  statement_.bind(++bound_, data, static_cast<int>(bytes.size()));
}

Database::Database(const std::filesystem::path& file, Access access) {
  // Counting its memory costs SQLite a global lock for each allocation.
  [[maybe_unused]] static const int configured = sqlite3_config(SQLITE_CONFIG_MEMSTATUS, 0);
  const int mode = access == Access::read_write ? SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE
                                                : SQLITE_OPEN_READONLY;
  connection_ = translating_errors([&] {
    return std::make_unique<SQLite::Database>(
        uri_of(file, access), mode | SQLITE_OPEN_URI | SQLITE_OPEN_NOMUTEX, busy_timeout_ms);
  });
  // The log and its index are emptied on closing, but kept, because a reader cannot make them
  // without write access or on a full disk.
  int keep = 1;
  sqlite3_file_control(connection_->getHandle(), "main", SQLITE_FCNTL_PERSIST_WAL, &keep);
  run_script("PRAGMA foreign_keys = ON; PRAGMA journal_size_limit = 16777216");
}

Database::~Database() = default;

void Database::watch_rows(RowWatcher watcher) {
  watcher_ = std::move(watcher);
  sqlite3_preupdate_hook(connection_->getHandle(), show_change, &watcher_);
}

void Database::scan_rows(const std::string& table, const RowWatcher& watcher) {
  translating_errors([&] {
    // SQLiteCpp's statements do not give their values in this form.
    sqlite3_stmt* rows = nullptr;
    sqlite3* const connection = connection_->getHandle();
    connection_->check(sqlite3_prepare_v2(
        connection, std::format("SELECT * FROM \"{}\" NOT INDEXED", table).c_str(), -1, &rows,
        nullptr));
    const std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)> owner(rows, sqlite3_finalize);
    const StoredRow row(sqlite3_column_count(rows), std::bind_front(sqlite3_column_value, rows));
    int code = SQLITE_OK;
    while ((code = sqlite3_step(rows)) == SQLITE_ROW) watcher(table, row);
    if (code != SQLITE_DONE) throw SQLite::Exception(connection, code);
  });
}

void Database::run_script(const std::string& sql) {
  translating_errors([&] { connection_->exec(sql); });
}

void Database::copy_to(const std::filesystem::path& file) {
  translating_errors([&] {
    SQLite::Database copy(uri_of(file, Access::read_write),
                          SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE | SQLITE_OPEN_URI);
    copy.exec("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF");
    if (const int code = SQLite::Backup(copy, *connection_).executeStep(); code != SQLITE_DONE) {
      throw SQLite::Exception(sqlite3_errstr(code), code);
    }
  });
}

void Database::roll_back() noexcept { connection_->tryExec("ROLLBACK"); }

SQLite::Statement& Database::prepared(std::string_view sql) {
  if (const auto known = statements_.find(sql); known != statements_.end()) return *known->second;
  auto statement = translating_errors(
      [&] { return std::make_unique<SQLite::Statement>(*connection_, std::string(sql)); });
  return *statements_.emplace(sql, std::move(statement)).first->second;
}

}  // namespace akin
