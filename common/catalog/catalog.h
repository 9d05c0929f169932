#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "common/catalog/database_files.h"
#include "common/core/file_lock.h"
#include "common/fingerprint/analysis.h"

namespace akin {

class Database;
struct Checksums;

/// A track's place in the catalogue. It stands for one fingerprint, and is never used again.
using Row = std::int64_t;

/// The file in a catalogue's folder that holds all that cannot be derived.
constexpr const char* database_name = "catalog.sqlite";

/// The version of the stored format: the number of the last migration.
int format_version();

/// Whether to keep each index that a catalogue can do without. What is unset stays as it is.
struct IndexChoices {
  std::optional<bool> passages;
  std::optional<bool> landmarks;

  bool empty() const { return !passages && !landmarks; }
};

/// A connection to the catalogue in a folder. It serves one thread at a time. The other headers
/// here read and write through it: writes need a `WriteTransaction`, and reads that must agree
/// with each other a `ReadTransaction`.
class Catalog {
 public:
  /// Opens the catalogue, for reading only if it cannot be written. Throws `not_found` if there is
  /// none, and `conflict`, having changed nothing, if this program cannot read its format or
  /// analysis.
  explicit Catalog(const std::filesystem::path& folder);

  /// Opens the catalogue, first making an empty one if the folder has none. That has `settings`,
  /// but no network.
  static Catalog open_or_create(const std::filesystem::path& folder,
                                const AnalysisSettings& settings);

  Catalog(Catalog&&) noexcept;
  ~Catalog();

  const std::filesystem::path& folder() const { return folder_; }
  bool writable() const { return why_read_only_.empty(); }

  /// Throws `conflict`, with the cause and the remedy, unless the catalogue is writable.
  void require_writable() const;

  /// Whether this connection still sees the catalogue that is in the folder. It does not once that
  /// has been replaced or, if the connection `is_frozen`, written to. Any thread may ask.
  bool is_current() const;
  /// Whether it cannot follow writers, as a read-only connection to a backup cannot.
  bool is_frozen() const { return is_frozen_; }
  /// False for an older format that could not be migrated on disk.
  bool has_checksums() const { return has_checksums_; }

  /// All but the network are fixed when the catalogue is made. That may be added later, once.
  const AnalysisSettings& settings();
  AnalysisSettings fixed_settings() const { return {settings_.kind, settings_.excerpt}; }

  /// Rises with every committed write.
  std::int64_t revision();

  bool auto_refit();
  void set_auto_refit(bool enabled);

  /// Lets this connection keep up to 256 MiB of pages, which holds every index that a bulk load
  /// of a million tracks writes to.
  void enlarge_cache();

  /// Whether to keep the passage index, which `versions` needs.
  bool index_passages();
  bool index_landmarks();
  void choose_indexes(const IndexChoices& choices);

  /// Writes the database, as the caller's `ReadTransaction` sees it, to a new file.
  void copy_database(const std::filesystem::path& file);

  // For the rest of this folder.
  Database& database() { return *database_; }
  /// Those of the current transaction, which have yet to be stored.
  Checksums& checksum_changes() { return *checksum_changes_; }

 private:
  /// Returns the stored format's version.
  int open();
  void migrate();

  std::filesystem::path folder_;
  std::string why_read_only_;
  DatabaseFiles opened_files_;
  bool is_frozen_ = false;
  bool has_checksums_ = true;
  std::unique_ptr<Checksums> checksum_changes_;
  std::unique_ptr<Database> database_;
  AnalysisSettings settings_;
};

/// While it lives, reads see the catalogue as it was at the first of them. It blocks nobody.
class ReadTransaction {
 public:
  explicit ReadTransaction(Catalog& catalog);
  ReadTransaction(const ReadTransaction&) = delete;
  ReadTransaction& operator=(const ReadTransaction&) = delete;
  ~ReadTransaction();

 private:
  Database& database_;
};

/// Holds the catalogue's write lock, so keep it short. Without `commit`, nothing is changed.
class WriteTransaction {
 public:
  /// Waits for other writers, as a `FileLock` does. Throws `conflict` if the catalogue is
  /// read-only, and `unavailable` unless the connection is current.
  explicit WriteTransaction(Catalog& catalog, const std::function<void()>& on_wait = {});
  WriteTransaction(const WriteTransaction&) = delete;
  WriteTransaction& operator=(const WriteTransaction&) = delete;
  ~WriteTransaction();

  /// Returns once the changes are on disk, in the catalogue that is now in the folder.
  void commit();

 private:
  FileLock lock_;
  Catalog& catalog_;
};

/// Calls `write(i)` for each i below `count`, with `batch_size` of them to a `WriteTransaction`.
void write_in_batches(Catalog& catalog, std::size_t count, std::size_t batch_size,
                      const std::function<void(std::size_t)>& write);

/// The lock for fitting and compacting, which lets writers carry on. Waits for it, and throws
/// `conflict` if the catalogue is read-only.
FileLock lock_for_upkeep(const Catalog& catalog, const std::function<void()>& on_wait = {});

}  // namespace akin
