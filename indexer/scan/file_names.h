#pragma once

#include <set>
#include <string>
#include <string_view>

// What a name alone says about a file or a folder.

namespace akin {

/// In lower case, with its dot. Empty if there is none.
std::string extension_of(std::string_view name);

bool is_cue_sheet(std::string_view name);

/// What lies beside music and is not music: pictures, logs, playlists and the like. Anything else
/// is tried, whatever its name.
bool is_other_file(std::string_view name);

/// Thumbnail folders, recycle bins and the like.
bool is_system_folder(std::string_view name);

/// A folder that holds many old copies of everything, and is too large even to count.
bool is_snapshot_folder(std::string_view name);

/// Whether any of `globs` matches an absolute path. One without a slash is matched with the last
/// name, one that starts with a slash with the whole path, and any other with its end.
bool is_excluded(const std::set<std::string>& globs, const std::string& path);

}  // namespace akin
