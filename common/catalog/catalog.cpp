#include "common/catalog/catalog.h"

#include <linux/magic.h>
#include <sys/vfs.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <format>

#include "common/catalog/database.h"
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

FileLock take_lock(const Catalog& catalog, const char* name) {
  catalog.require_writable();
  return FileLock(catalog.folder() / name);
}

/// Brings the format up to date, inside the caller's transaction.
void migrate(Database& database) {
  for (int version = stored_format(database); version < format_version(); ++version) {
    database.run_script(migrations[version]);
    database.run_script(std::format("PRAGMA user_version = {}", version + 1));
  }
}

/// The same for this connection alone, which is all that a reader with no write access can do.
void migrate_in_memory(Database& database) {
  database.run_script("PRAGMA temp_store = MEMORY");
  for (std::string script : std::span(migrations).subspan(stored_format(database))) {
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

void create(const fs::path& folder, const AnalysisSettings& settings) {
  if (const std::string reason = why_unsafe_to_write(folder); !reason.empty()) {
    throw Error(Error::Kind::conflict, reason);
  }
  fs::create_directories(folder);
  const FileLock lock(folder / write_lock_name);
  Database database(fs::absolute(folder) / database_name, Database::Access::read_write);
  if (stored_format(database) != 0) return;  // Another process was first.
  // A clip's fingerprints are each about the default page size, which would waste a tenth of it.
  database.run_script(
      "PRAGMA page_size = 2048; PRAGMA auto_vacuum = FULL; PRAGMA journal_mode = WAL; BEGIN "
      "IMMEDIATE");
  database.run_script(std::string(migrations[0]) + "PRAGMA user_version = 1");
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

Catalog::Catalog(const fs::path& folder) : folder_(fs::absolute(folder)) {
  const fs::path file = folder_ / database_name;
  const auto missing = [&] {
    return Error(Error::Kind::not_found, "there is no catalogue in " + folder_.string() +
                                             ": make one with `akin index FOLDER`");
  };
  if (!fs::exists(file)) throw missing();
  const auto open = [&] {
    database_.reset();
    database_ = std::make_unique<Database>(
        file, writable() ? Database::Access::read_write : Database::Access::read_only);
    return stored_format(*database_);
  };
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
  if (format < format_version() && writable()) {
    WriteTransaction transaction(*this);
    migrate(*database_);
    transaction.commit();
  } else if (format < format_version()) {
    migrate_in_memory(*database_);
  }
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

void Catalog::set_index_passages(bool enabled) {
  database_->run("UPDATE catalog SET index_passages = ?", enabled);
}

ReadTransaction::ReadTransaction(Catalog& catalog) : database_(catalog.database()) {
  database_.run("BEGIN");
}

ReadTransaction::~ReadTransaction() { database_.roll_back(); }

WriteTransaction::WriteTransaction(Catalog& catalog)
    : lock_(take_lock(catalog, write_lock_name)), database_(catalog.database()) {
  database_.run("BEGIN IMMEDIATE");
}

WriteTransaction::~WriteTransaction() { database_.roll_back(); }

void WriteTransaction::commit() {
  database_.run("UPDATE catalog SET revision = revision + 1");
  database_.run("COMMIT");
}

void write_in_batches(Catalog& catalog, std::size_t count, std::size_t batch_size,
                      const std::function<void(std::size_t)>& write) {
  for (std::size_t first = 0; first < count; first += batch_size) {
    WriteTransaction transaction(catalog);
    for (std::size_t i = first; i < std::min(count, first + batch_size); ++i) write(i);
    transaction.commit();
  }
}

FileLock lock_for_upkeep(const Catalog& catalog) { return take_lock(catalog, upkeep_lock_name); }

}  // namespace akin
