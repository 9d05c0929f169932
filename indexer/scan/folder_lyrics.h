#pragma once

#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <unordered_map>

#include "indexer/scan/scan.h"

// Lyrics in a file beside the audio: song.lrc, or else song.txt, for song.mp3.

namespace akin {

/// The lyrics files in one folder. What it is given must outlive it.
class FolderLyrics {
 public:
  /// `prefix` is the folder's path, with a slash at its end.
  FolderLyrics(const std::string& prefix, const std::set<std::string>& exclusions)
      : prefix_(prefix), exclusions_(exclusions) {}

  /// Takes note of any name in the folder.
  void consider(std::string_view name);

  /// Sets the `lyrics_path` and `stamp.tags_hash` of audio in the folder, and says whether it has
  /// any.
  bool attach_to(FoundFile& audio) const;

 private:
  const std::string& prefix_;
  const std::set<std::string>& exclusions_;
  std::unordered_map<std::string_view, std::string_view> by_stem_;
};

/// As UTF-8, and empty if `audio` has no lyrics file. If that cannot be read, this logs a warning
/// and returns nothing.
std::optional<std::string> read_lyrics_beside(const FoundFile& audio);

}  // namespace akin
