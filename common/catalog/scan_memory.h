#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "common/catalog/files.h"

// What a catalogue remembers for later scans: what to leave out, and where drives were mounted.

namespace akin {

/// A file's track, or the place of one that has been withdrawn.
struct KnownEntry {
  int cue_number = 0;
  double start_seconds = 0;
  Row row = 0;  ///< 0 if it has been withdrawn.
};

/// The tracks come first.
std::vector<KnownEntry> list_known_entries(Catalog& catalog, FileNumber file);

/// For a track whose id is about to go to an upload: keeps later scans from adding its entry of its
/// file again, and has them say why.
void displace(Catalog& catalog, Row row);
/// The id that was taken, for each file that is left out in that way.
std::map<FileNumber, std::string> list_displaced_files(Catalog& catalog);

/// Removes a track, and leaves it out.
void withdraw_track(Catalog& catalog, Row row);

/// How many of its tracks have been withdrawn, for each file that has any.
std::map<FileNumber, std::size_t> count_removals(Catalog& catalog);

bool has_removals(Catalog& catalog, FileNumber file);

void add_removal(Catalog& catalog, FileNumber file, const KnownEntry& entry);
void forget_removal(Catalog& catalog, FileNumber file, const KnownEntry& entry);
void copy_removals(Catalog& catalog, FileNumber from, FileNumber to);
void clear_removals(Catalog& catalog, FileNumber file);

std::set<std::string> read_exclusions(Catalog& catalog);
void write_exclusions(Catalog& catalog, const std::set<std::string>& globs);

std::set<std::string> read_mount_points(Catalog& catalog);
void add_mount_point(Catalog& catalog, const std::filesystem::path& folder);

/// The files that the last scan of their folder found to be gone.
std::set<FileNumber> list_missing_files(Catalog& catalog);
void set_missing(Catalog& catalog, FileNumber file, bool is_missing);
/// Their tracks, in rising order.
std::vector<Row> list_missing_tracks(Catalog& catalog);

}  // namespace akin
