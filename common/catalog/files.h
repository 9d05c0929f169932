#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "common/catalog/catalog.h"

// The files that scans have read. A record follows its audio: it moves with it, and outlives it
// for as long as a track refers to it.

namespace akin {

using FileNumber = std::int64_t;

/// A file whose stamp is unchanged is taken to be unchanged.
struct FileStamp {
  std::int64_t size = 0;
  std::int64_t modified_ns = 0;
  std::uint64_t sheet_hash = 0;  ///< Of what a cue sheet says about the file, or 0.
  /// Of what else its tags depend on: `tag_reader_version`, and the stamp of any lyrics file beside
  /// it.
  std::uint64_t tags_hash = tag_reader_version;
  bool operator==(const FileStamp&) const = default;
};

/// What a file is recognised by, wherever it is and whatever its tags say.
struct FileContent {
  std::uint64_t hash = 0;       ///< Of the audio, and of where a cue sheet cuts it.
  std::uint64_t head_hash = 0;  ///< Of the start of the audio.
};

struct KnownFile {
  FileNumber number = 0;
  std::string path;
  FileStamp stamp;
  std::uint64_t content_hash = 0;
  bool skipped = false;
  bool replaced = false;  ///< The path has since been seen to hold something else.
  bool operator==(const KnownFile&) const = default;
};

struct SkippedFile {
  std::string path;
  std::string reason;
};

/// The record of what is now at `path`.
std::optional<KnownFile> find_known_file(Catalog& catalog, const std::filesystem::path& path);

/// Of the replaced records at `path`, the one that was there last.
std::optional<KnownFile> find_last_replaced(Catalog& catalog, const std::filesystem::path& path);

std::optional<KnownFile> read_known_file(Catalog& catalog, FileNumber file);

/// The records at `path` or under it, replaced ones too, in order of path.
std::vector<KnownFile> list_known_files(Catalog& catalog, const std::filesystem::path& path);

std::vector<KnownFile> find_by_head(Catalog& catalog, std::uint64_t head_hash, std::size_t limit);
std::vector<KnownFile> find_by_content(Catalog& catalog, const FileContent& content);

bool has_known_files(Catalog& catalog);

/// Up to `limit` files that hold no usable audio, by a number that starts above `after`.
std::map<FileNumber, SkippedFile> list_skipped_files(Catalog& catalog, FileNumber after,
                                                     std::size_t limit);

std::size_t count_skipped_files(Catalog& catalog);

std::set<FileNumber> list_damaged_files(Catalog& catalog);
/// Those that a cue sheet cuts into several tracks.
std::set<FileNumber> list_cut_files(Catalog& catalog);
/// The files of the tracks that lack an output.
std::set<FileNumber> list_files_to_top_up(Catalog& catalog);

/// The tracks whose file or uploaded path is at `path` or under it, in rising order from above
/// `after`.
std::vector<Row> find_by_path(Catalog& catalog, const std::filesystem::path& path, Row after,
                              std::size_t limit);

/// A file's tracks, by cue number.
std::map<int, Row> list_tracks_of(Catalog& catalog, FileNumber file);

/// Records a path that has no record, or only replaced ones. An empty `skip_reason` means that the
/// file was usable.
FileNumber add_file(Catalog& catalog, const std::filesystem::path& path, const FileStamp& stamp,
                    const FileContent& content, const std::string& skip_reason = "");

/// Says where a record's audio is now.
void update_file(Catalog& catalog, FileNumber file, const std::filesystem::path& path,
                 const FileStamp& stamp);

/// Frees a record's path. The record stays if a track or a removal refers to it.
void mark_replaced(Catalog& catalog, FileNumber file);

/// For a replaced record that has passed tracks on to another, and so could not restore them.
void forget_content(Catalog& catalog, FileNumber file);

/// Deletes a record, with its tracks and removals.
void forget_file(Catalog& catalog, FileNumber file);

}  // namespace akin
