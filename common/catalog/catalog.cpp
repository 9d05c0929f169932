#include "common/catalog/catalog.h"

#include <linux/magic.h>
#include <sys/vfs.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <format>

#include "common/catalog/checksums.h"
#include "common/catalog/database.h"
#include "common/catalog/track_writes.h"
#include "common/core/error.h"

namespace akin {
namespace {

namespace fs = std::filesystem;

constexpr const char* write_lock_name = "write.lock";
constexpr const char* upkeep_lock_name = "maintenance.lock";

const std::array migrations = std::to_array<const char*>({
#include "migrations.inc"
});

int stored_format(Database& database) { return *database.integer("PRAGMA user_version"); }

void check_version(const fs::path& folder, std::string_view what, int stored, int known) {
  if (stored == known) return;
  throw Error(
      Error::Kind::conflict,
      std::format("the catalogue in {} has {} version {}, and this akin reads version {}: {}",
                  folder.string(), what, stored, known,
                  stored > known ? "use a newer akin" : "index the music into a new folder"));
}

/// SQLite's write-ahead log needs memory that all users of the file share.
std::string why_unsafe_to_write(const fs::path& folder) {
  constexpr std::array<std::uint32_t, 4> network_types = {NFS_SUPER_MAGIC, SMB_SUPER_MAGIC,
                                                          CIFS_SUPER_MAGIC, SMB2_SUPER_MAGIC};
  fs::path nearest = fs::absolute(folder);
  while (!fs::exists(nearest)) nearest = nearest.parent_path();
  struct statfs system{};
  if (::statfs(nearest.c_str(), &system) != 0 ||
      std::ranges::count(network_types, static_cast<std::uint32_t>(system.f_type)) == 0) {
    return "";
  }
  return folder.string() +
         " is on a network file system, where a catalogue cannot be written safely: give --db a "
         "folder on a local disk (the music can stay where it is, and `akin backup` can copy the "
         "catalogue there)";
}

std::string why_read_only(const fs::path& folder) {
  for (const fs::path& path : {folder, folder / database_name}) {
    if (::access(path.c_str(), W_OK) != 0) {
      return "the catalogue in " + folder.string() + " is read-only";
    }
  }
  return why_unsafe_to_write(folder);
}

void require_current(const Catalog& catalog) {
  if (catalog.is_current()) return;
  throw Error(Error::Kind::unavailable,
              "the catalogue in " + catalog.folder().string() +
                  " was moved, deleted or replaced while in use: try again");
}

FileLock take_lock(const Catalog& catalog, const char* name, const std::function<void()>& on_wait) {
  catalog.require_writable();
  require_current(catalog);
  FileLock lock(catalog.folder() / name, on_wait);
  require_current(catalog);
  return lock;
}

/// Brings the schema up to date, inside the caller's transaction.
void run_migrations(Database& database, int last_version) {
  for (int version = stored_format(database); version < last_version; ++version) {
    database.run_script(migrations[version]);
    database.run_script(std::format("PRAGMA user_version = {}", version + 1));
  }
}

/// The same for this connection alone, which is all that a reader with no write access can do.
void migrate_in_memory(Database& database) {
  database.run_script("PRAGMA temp_store = MEMORY");
  for (std::string script : std::span(migrations).subspan(stored_format(database))) {
    script.resize(std::min(script.size(), script.find("\n-- On disk only")));
    constexpr std::string_view create = "\nCREATE";
    for (std::size_t at = 0; (at = script.find(create, at)) != std::string::npos;) {
      script.insert(at += create.size(), " TEMP");
    }
    database.run_script(script);
  }
}

AnalysisSettings read_settings(Database& database, const fs::path& folder) {
  Query row = database.query(
      "SELECT analysis_version, fingerprint, excerpt_start_seconds, excerpt_length_seconds"
      " FROM catalog");
  BlockReader::require(row.step(), "catalog");
  check_version(folder, "analysis", row.integer(0), analysis_version);
  AnalysisSettings settings{.kind = parse_fingerprint_kind(row.text(1))};
  if (row.real(3) > 0) settings.excerpt = Excerpt{row.real(2), row.real(3)};
  return settings;
}

/// In the first format, which opening migrates like any other.
void create(const fs::path& folder, const AnalysisSettings& settings) {
  if (const std::string reason = why_unsafe_to_write(folder); !reason.empty()) {
    throw Error(Error::Kind::conflict, reason);
  }
  fs::create_directories(folder);
  const FileLock lock(fs::absolute(folder) / write_lock_name);
  const fs::path file = fs::absolute(folder) / database_name;
  Database database(file, Database::Access::read_write);
  give_to_folder_owner(file);                // SQLite gives its log to the same.
  if (stored_format(database) != 0) return;  // Another process was first.
  // A clip's fingerprints are each about the default page size, which would waste a tenth of it.
  database.run_script(
      "PRAGMA page_size = 2048; PRAGMA auto_vacuum = FULL; PRAGMA journal_mode = WAL; BEGIN "
      "IMMEDIATE");
  run_migrations(database, 1);
  const Excerpt excerpt = settings.excerpt.value_or(Excerpt{});
  database.run(
      "INSERT INTO catalog (analysis_version, fingerprint, excerpt_start_seconds,"
      " excerpt_length_seconds) VALUES (?, ?, ?, ?)",
      analysis_version, std::string(recipe_of(settings.kind).name), excerpt.start_seconds,
      excerpt.length_seconds);
  database.run("COMMIT");
}

}  // namespace

int format_version() { return migrations.size(); }

Catalog::Catalog(const fs::path& folder)
    : folder_(fs::absolute(folder)), checksum_changes_(std::make_unique<Checksums>()) {
  const auto missing = [&] {
    return Error(Error::Kind::not_found, "there is no catalogue in " + folder_.string() +
                                             ": make one with `akin index FOLDER`");
  };
  if (!fs::exists(folder_ / database_name)) throw missing();
  why_read_only_ = why_read_only(folder_);
  int format = 0;
  try {
    format = open();
  } catch (const Error& error) {
    // Opening to write takes a little room, which a full disk does not have.
    if (error.kind() != Error::Kind::unavailable || !writable()) throw;
    why_read_only_ = std::format("cannot write in {}, whose disk may be full: {}", folder_.string(),
                                 error.what());
    format = open();
  }
  if (format == 0) throw missing();
  check_version(folder_, "format", std::max(format, format_version()), format_version());
  settings_ = read_settings(*database_, folder_);
  if (format < format_version()) migrate();
}

int Catalog::open() {
  const fs::path file = folder_ / database_name;
  database_.reset();
  opened_files_ = look_at_database(file);
  is_frozen_ = !writable() && is_at_rest(file);
  using enum Database::Access;
  database_ = std::make_unique<Database>(file, writable()   ? read_write
                                               : is_frozen_ ? immutable
                                                            : read_only);
  database_->watch_rows(std::bind_front(&Checksums::toggle, checksum_changes_.get()));
  const int format = stored_format(*database_);
  if (writable()) opened_files_.log = look_at_database(file).log;  // Opening may have made it.
  return format;
}

void Catalog::migrate() {
  if (writable()) {
    try {
      WriteTransaction transaction(*this);
      if (stored_format(*database_) == format_version()) return;  // Another process was first.
      run_migrations(*database_, format_version());
      add_all_lookups(*this);
      reset_checksums(*this);
      return transaction.commit();
    } catch (const Error& error) {
      if (error.kind() != Error::Kind::unavailable) throw;
      why_read_only_ =
          std::format("cannot migrate the catalogue in {}: {}", folder_.string(), error.what());
      if (open() == format_version()) return;
    }
  }
  migrate_in_memory(*database_);
  is_frozen_ = true;  // A writer would not keep the temporary tables up to date.
  has_checksums_ = false;
}

bool Catalog::is_current() const {
  const DatabaseFiles now = look_at_database(folder_ / database_name);
  return is_frozen_ ? now == opened_files_ : now.are_same_files(opened_files_);
}

Catalog Catalog::open_or_create(const fs::path& folder, const AnalysisSettings& settings) {
  try {
    return Catalog(folder);
  } catch (const Error& error) {
    if (error.kind() != Error::Kind::not_found) throw;
  }
  create(folder, settings);
  return Catalog(folder);
}

Catalog::Catalog(Catalog&&) noexcept = default;
Catalog::~Catalog() = default;

void Catalog::require_writable() const {
  if (!writable()) throw Error(Error::Kind::conflict, why_read_only_);
}

const AnalysisSettings& Catalog::settings() {
  if (settings_.network) return settings_;
  if (Query row = database_->query("SELECT manifest FROM pretrained_network"); row.step()) {
    try {
      settings_.network.emplace(parse_manifest(row.text(0)), folder_ / weights_name);
    } catch (const Error& error) {
      throw Error(error.kind(), std::string("the stored manifest is damaged: ") + error.what());
    }
  }
  return settings_;
}

void Catalog::enlarge_cache() { database_->run_script("PRAGMA cache_size = -262144"); }

void Catalog::copy_database(const fs::path& file) { database_->copy_to(file); }

std::int64_t Catalog::revision() { return *database_->integer("SELECT revision FROM catalog"); }

bool Catalog::auto_refit() { return database_->integer("SELECT auto_refit FROM catalog") != 0; }

void Catalog::set_auto_refit(bool enabled) {
  database_->run("UPDATE catalog SET auto_refit = ?", enabled);
}

bool Catalog::index_passages() {
  return database_->integer("SELECT index_passages FROM catalog") != 0;
}

bool Catalog::index_landmarks() {
  return !database_->integer("SELECT 1 FROM disabled_indexes WHERE name = 'landmarks'");
}

void Catalog::choose_indexes(const IndexChoices& choices) {
  if (choices.passages) database_->run("UPDATE catalog SET index_passages = ?", *choices.passages);
  if (choices.landmarks == true)
    database_->run("DELETE FROM disabled_indexes WHERE name = 'landmarks'");
  if (choices.landmarks == false)
    database_->run("INSERT OR IGNORE INTO disabled_indexes VALUES ('landmarks')");
}

ReadTransaction::ReadTransaction(Catalog& catalog) : database_(catalog.database()) {
  database_.run("BEGIN");
}

ReadTransaction::~ReadTransaction() { database_.roll_back(); }

WriteTransaction::WriteTransaction(Catalog& catalog, const std::function<void()>& on_wait)
    : lock_(take_lock(catalog, write_lock_name, on_wait)), catalog_(catalog) {
  catalog_.database().run("BEGIN IMMEDIATE");
}

WriteTransaction::~WriteTransaction() {
  catalog_.database().roll_back();
  catalog_.checksum_changes() = {};
}

void WriteTransaction::commit() {
  catalog_.database().run("UPDATE catalog SET revision = revision + 1");
  store_checksum_changes(catalog_);
  catalog_.database().run("COMMIT");
  require_current(catalog_);
}

void write_in_batches(Catalog& catalog, std::size_t count, std::size_t batch_size,
                      const std::function<void(std::size_t)>& write) {
  for (std::size_t first = 0; first < count; first += batch_size) {
    WriteTransaction transaction(catalog);
    for (std::size_t i = first; i < std::min(count, first + batch_size); ++i) write(i);
    transaction.commit();
  }
}

FileLock lock_for_upkeep(const Catalog& catalog, const std::function<void()>& on_wait) {
  return take_lock(catalog, upkeep_lock_name, on_wait);
}

}  // namespace akin
