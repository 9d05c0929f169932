#pragma once

#include <map>
#include <set>
#include <string>

#include "common/catalog/files.h"

// What a catalogue remembers for later scans: what to leave out, and where drives were mounted.

namespace akin {

/// Removes a track, and keeps later scans from adding it again.
void withdraw_track(Catalog& catalog, Row row);

/// How many of its tracks have been withdrawn, for each file that has any.
std::map<FileNumber, std::size_t> count_removals(Catalog& catalog);

bool has_removals(Catalog& catalog, FileNumber file);

/// A file that was withdrawn whole stays out however it is later cut.
bool is_removed(Catalog& catalog, FileNumber file, int part);

void copy_removals(Catalog& catalog, FileNumber from, FileNumber to);
void clear_removals(Catalog& catalog, FileNumber file);

std::set<std::string> read_exclusions(Catalog& catalog);
void write_exclusions(Catalog& catalog, const std::set<std::string>& globs);

std::set<std::string> read_mount_points(Catalog& catalog);
void add_mount_point(Catalog& catalog, const std::filesystem::path& folder);

}  // namespace akin
