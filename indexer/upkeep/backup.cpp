#include "indexer/upkeep/backup.h"

#include "common/catalog/tracks.h"
#include "common/core/error.h"
#include "common/snapshot/base.h"
#include "common/snapshot/publish.h"
#include "indexer/upkeep/copy_linking.h"
#include "indexer/upkeep/upkeep.h"

namespace akin {
namespace {

namespace fs = std::filesystem;

/// So that the copy has nothing to build.
void complete(Catalog& catalog) {
  repair_base(catalog);
  if (!read_model_record(catalog) || has_unlinked_tracks(catalog)) do_upkeep(catalog);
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
    steady_files = lock_for_upkeep(catalog);
  }
  const ReadTransaction transaction(catalog);
  if (const auto base = read_base_record(catalog)) Base::copy(catalog.folder(), folder, *base);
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
