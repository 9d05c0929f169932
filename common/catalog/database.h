#pragma once

#include <concepts>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include <functional>
#include "common/core/blocks.h"

struct sqlite3_value;

namespace SQLite {
class Database;
class Statement;
}  // namespace SQLite

namespace akin {

/// A row of any table, as much as a checksum needs of it.
class StoredRow {
 public:
  StoredRow(int columns, std::function<sqlite3_value*(int column)> value)
      : columns_(columns), value_(std::move(value)) {}

  std::int64_t integer(int column) const;
  /// Of every column's type and value.
  std::uint64_t hash(std::uint64_t seed) const;

 private:
  int columns_;
  std::function<sqlite3_value*(int column)> value_;
};

/// One run of a prepared statement. Column values last until the next step.
class Query {
 public:
  template <typename... Arguments>
  explicit Query(SQLite::Statement& statement, const Arguments&... arguments)
      : statement_(statement) {
    (bind(arguments), ...);
  }
  Query(const Query&) = delete;
  Query& operator=(const Query&) = delete;
  ~Query();

  /// Moves to the next row, and says whether there is one.
  bool step();

  std::int64_t integer(int column) const;
  double real(int column) const;
  ByteView bytes(int column) const;
  std::string text(int column) const;  ///< Of a text or a blob; empty for null.

 private:
  void bind(std::integral auto value) { bind_integer(static_cast<std::int64_t>(value)); }
  void bind(double value);
  void bind(const std::string& text);
  void bind(ByteView bytes);
  void bind(const std::filesystem::path& path) { bind(std::as_bytes(std::span(path.native()))); }
  void bind_integer(std::int64_t value);

  SQLite::Statement& statement_;
  int bound_ = 0;
};

/// A SQLite connection that keeps its statements prepared and throws `Error`. It serves one thread
/// at a time. Only this folder writes SQL.
class Database {
 public:
  enum class Access {
    read_write,
    read_only,
    immutable,  ///< Read-only with no locks, which is right only while nobody writes.
  };
  using RowWatcher = std::function<void(std::string_view table, const StoredRow& row)>;

  Database(const std::filesystem::path& file, Access access);
  ~Database();

  /// Starts `sql` with `arguments` for its parameters.
  template <typename... Arguments>
  Query query(std::string_view sql, const Arguments&... arguments) {
    return Query(prepared(sql), arguments...);
  }

  template <typename... Arguments>
  void run(std::string_view sql, const Arguments&... arguments) {
    query(sql, arguments...).step();
  }

  /// The first column of the first row, if there is a row.
  template <typename... Arguments>
  std::optional<std::int64_t> integer(std::string_view sql, const Arguments&... arguments) {
    Query rows = query(sql, arguments...);
    return rows.step() ? std::optional(rows.integer(0)) : std::nullopt;
  }

  /// The first column of every row.
  template <typename... Arguments>
  std::vector<std::int64_t> integers(std::string_view sql, const Arguments&... arguments) {
    std::vector<std::int64_t> values;
    for (Query rows = query(sql, arguments...); rows.step();) values.push_back(rows.integer(0));
    return values;
  }

  /// From now on, shows `watcher` each row that is added or deleted, and each that is updated both
  /// before and after. It must not use the database.
  void watch_rows(RowWatcher watcher);

  /// Shows `watcher` each row of `table`.
  void scan_rows(const std::string& table, const RowWatcher& watcher);

  /// Runs any number of statements, once.
  void run_script(const std::string& sql);

  /// Writes what the current transaction sees to a new database file, and does not sync it.
  void copy_to(const std::filesystem::path& file);

  /// Ends the transaction, if there still is one, and keeps none of its changes.
  void roll_back() noexcept;

 private:
  struct TextHash : std::hash<std::string_view> {
    using is_transparent = void;
  };

  SQLite::Statement& prepared(std::string_view sql);

  RowWatcher watcher_;
  std::unique_ptr<SQLite::Database> connection_;
  std::unordered_map<std::string, std::unique_ptr<SQLite::Statement>, TextHash, std::equal_to<>>
      statements_;
};

}  // namespace akin
