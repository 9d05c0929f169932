#include "indexer/upkeep/backup.h"

#include <chrono>
#include <format>
#include "common/catalog/network_record.h"
#include "common/catalog/tracks.h"
#include "common/core/error.h"
#include "common/core/log.h"
#include "common/core/staged_file.h"
#include "common/core/text.h"
#include "common/snapshot/base.h"
#include "common/snapshot/publish.h"
#include "indexer/upkeep/check.h"
#include "indexer/upkeep/copy_linking.h"
#include "indexer/upkeep/upkeep.h"

namespace akin {
namespace {

namespace fs = std::filesystem;

/// A few transactions of `index` or `merge`.
constexpr std::chrono::seconds writer_patience(3);

/// Whether both of the catalogue's locks can be had soon.
bool is_free(Catalog& catalog) {
  const auto give_up_late = [end = std::chrono::steady_clock::now() + writer_patience] {
    if (std::chrono::steady_clock::now() > end) throw Error(Error::Kind::cancelled, "");
  };
  try {
    const FileLock upkeep = lock_for_upkeep(catalog, give_up_late);
    const WriteTransaction nothing(catalog, give_up_late);
    return true;
  } catch (const Error& error) {
    if (error.kind() != Error::Kind::cancelled) throw;
    return false;
  }
}

/// So that the copy has nothing to build. A backup is worth more than that, so it does not wait
/// long, and goes on if this fails.
void try_to_complete(Catalog& catalog) {
  try {
    if (!catalog.writable() || !is_free(catalog)) return;
    repair_base(catalog);
    if (!read_model_record(catalog) || has_unlinked_tracks(catalog)) do_upkeep(catalog);
  } catch (const Error& error) {
    log_warning(std::string("copying the catalogue as it stands: ") + error.what());
  }
}

void require_sound(Catalog& catalog) {
  const std::vector<std::string> problems = check_stored_data(catalog);
  if (problems.empty()) return;
  throw Error(Error::Kind::corrupt,
              std::format("made no backup, since `akin check` finds {}. The first: {}",
                          counted(problems.size(), "problem"), problems.front()));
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
  try_to_complete(catalog);

  std::size_t tracks = 0;
  const bool is_new = fs::create_directories(folder);
  try {
    with_base(catalog, [&](const Base* base) {
      require_sound(catalog);
      tracks = count_tracks(catalog);
      std::vector<StagedFile> files;
      if (base != nullptr) files = base->copy_to(folder);
      if (const auto& network = catalog.settings().network) {
        files.push_back(stage_weights(folder, network->read_weights()));
      }
      catalog.copy_database(files.emplace_back(database).unfinished_path());
      if (!catalog.is_current()) {
        throw Error(Error::Kind::unavailable,
                    "the catalogue changed while it was being copied: try again");
      }
      for (StagedFile& file : files) file.publish();  // The database last.
    });
  } catch (...) {
    std::error_code ignored;
    if (is_new) fs::remove_all(folder, ignored);
    throw;
  }
  return tracks;
}

}  // namespace akin
