#include "indexer/backup.h"

#include <fmt/core.h>

#include "common/catalog/tracks.h"
#include "common/core/error.h"
#include "common/search/base.h"
#include "indexer/copy_linking.h"
#include "indexer/maintenance.h"

namespace akin {
namespace {

namespace fs = std::filesystem;

/// So that the copy has nothing to build.
void complete(Catalog& catalog) {
  repair(catalog);
  if (!read_model_record(catalog) || has_unlinked_tracks(catalog)) maintain(catalog);
}

void copy_base(Catalog& catalog, const fs::path& folder) {
  const std::optional<BaseRecord> base = read_base_record(catalog);
  if (!base) return;
  const std::string prefix = fmt::format("base-{}.", base->generation);
  for (const fs::directory_entry& file : fs::directory_iterator(catalog.folder())) {
    const std::string name = file.path().filename();
    if (!name.starts_with(prefix)) continue;
    fs::remove(folder / name);
    fs::copy_file(file, folder / name);
    sync_to_disk(folder / name);
  }
}

}  // namespace

std::size_t back_up(Catalog& catalog, const fs::path& folder) {
  const fs::path database = fs::absolute(folder) / database_name;
  // A log that is left from another catalogue would be taken for this one's.
  for (const char* suffix : {"", "-wal"}) {
    if (fs::exists(database.native() + suffix)) {
      throw Error(Error::Kind::conflict,
                  folder.string() + " has a catalogue already: name a new folder");
    }
  }
  fs::create_directories(folder);

  std::optional<FileLock> steady_files;
  if (catalog.writable()) {
    complete(catalog);
    steady_files = lock_for_maintenance(catalog);
  }
  const ReadTransaction transaction(catalog);
  copy_base(catalog, folder);
  steady_files.reset();

  const fs::path unfinished = database.native() + ".unfinished";
  fs::remove(unfinished);
  catalog.copy_database(unfinished);
  sync_to_disk(unfinished);
  fs::rename(unfinished, database);
  sync_to_disk(folder);
  return count_tracks(catalog);
}

}  // namespace akin
