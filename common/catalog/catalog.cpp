#include "common/catalog/catalog.h"

#include <fmt/core.h>
#include <linux/magic.h>
#include <sys/vfs.h>
#include <unistd.h>

#include <algorithm>
#include <array>

#include "common/catalog/database.h"
#include "common/core/error.h"

namespace akin {
namespace {

namespace fs = std::filesystem;

constexpr const char* database_name = "catalog.sqlite";
constexpr const char* write_lock_name = "write.lock";
constexpr const char* maintenance_lock_name = "maintenance.lock";

const std::array migrations = std::to_array<const char*>({
#include "migrations.inc"
});

int stored_format(Database& database) { return *database.integer("PRAGMA user_version"); }

void refuse_newer(const fs::path& folder, std::string_view what, int stored, int known) {
  if (stored <= known) return;
  throw Error(Error::Kind::conflict,
              fmt::format("the catalogue in {} has {} version {}, and this akin knows only up to "
                          "version {}: use a newer akin",
                          folder.string(), what, stored, known));
}

/// SQLite's write-ahead log needs memory that all users of the file share.
void refuse_network_folder(const fs::path& folder) {
  constexpr std::array<std::uint32_t, 4> network_types = {NFS_SUPER_MAGIC, SMB_SUPER_MAGIC,
                                                          CIFS_SUPER_MAGIC, SMB2_SUPER_MAGIC};
  struct statfs system {};
  if (::statfs(folder.c_str(), &system) == 0 &&
      std::ranges::count(network_types, static_cast<std::uint32_t>(system.f_type)) > 0) {
    throw Error(Error::Kind::conflict,
                folder.string() +
                    " is on a network file system, where a catalogue cannot be written safely: "
                    "give --db a folder on a local disk (the music can stay where it is)");
  }
}

FileLock take_lock(const Catalog& catalog, const char* name) {
  if (!catalog.writable()) {
    throw Error(Error::Kind::conflict,
                "the catalogue in " + catalog.folder().string() + " is read-only");
  }
  refuse_network_folder(catalog.folder());
  return FileLock(catalog.folder() / name);
}

/// Brings the format up to date, inside the caller's transaction.
void migrate(Database& database) {
  for (int version = stored_format(database); version < format_version(); ++version) {
    database.run_script(migrations[version]);
    database.run_script(fmt::format("PRAGMA user_version = {}", version + 1));
  }
}

AnalysisSettings read_settings(Database& database, const fs::path& folder) {
  Query row = database.query(
      "SELECT analysis_version, fingerprint, excerpt_start_seconds, excerpt_length_seconds"
      " FROM catalog");
  BlockReader::require(row.step(), "catalog");
  refuse_newer(folder, "analysis", row.integer(0), analysis_version);
  AnalysisSettings settings{.kind = parse_fingerprint_kind(row.text(1))};
  if (row.real(3) > 0) settings.excerpt = Excerpt{row.real(2), row.real(3)};
  return settings;
}

void create(const fs::path& folder, const AnalysisSettings& settings) {
  fs::create_directories(folder);
  refuse_network_folder(folder);
  const FileLock lock(folder / write_lock_name);
  Database database(fs::absolute(folder) / database_name, Database::Access::read_write);
  if (stored_format(database) != 0) return;  // Another process was first.
  database.run_script("PRAGMA auto_vacuum = FULL; PRAGMA journal_mode = WAL; BEGIN IMMEDIATE");
  migrate(database);
  const Excerpt excerpt = settings.excerpt.value_or(Excerpt{});
  database.run(
      "INSERT INTO catalog (analysis_version, fingerprint, excerpt_start_seconds,"
      " excerpt_length_seconds) VALUES (?, ?, ?, ?)",
      analysis_version, to_string(settings.kind), excerpt.start_seconds, excerpt.length_seconds);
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
  writable_ = ::access(folder_.c_str(), W_OK) == 0 && ::access(file.c_str(), W_OK) == 0;
  database_ = std::make_unique<Database>(
      file, writable_ ? Database::Access::read_write : Database::Access::read_only);

  const int format = stored_format(*database_);
  if (format == 0) throw missing();
  refuse_newer(folder_, "format", format, format_version());
  if (format < format_version()) {
    WriteTransaction transaction(*this);
    migrate(*database_);
    transaction.commit();
  }
  settings_ = read_settings(*database_, folder_);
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

std::int64_t Catalog::revision() { return *database_->integer("SELECT revision FROM catalog"); }

bool Catalog::auto_refit() { return database_->integer("SELECT auto_refit FROM catalog") != 0; }

void Catalog::set_auto_refit(bool enabled) {
  database_->run("UPDATE catalog SET auto_refit = ?", enabled);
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

FileLock lock_for_maintenance(const Catalog& catalog) {
  return take_lock(catalog, maintenance_lock_name);
}

}  // namespace akin
