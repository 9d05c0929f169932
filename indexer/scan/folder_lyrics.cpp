#include "indexer/scan/folder_lyrics.h"

#include <array>

#include "common/core/error.h"
#include "common/core/hash.h"
#include "common/core/log.h"
#include "common/core/text.h"
#include "common/lyrics/sung_text.h"
#include "indexer/scan/file_names.h"
#include "indexer/scan/small_file.h"

namespace akin {
namespace {

std::string_view stem_of(std::string_view name) { return name.substr(0, name.rfind('.')); }

}  // namespace

void FolderLyrics::consider(std::string_view name) {
  const std::string extension = extension_of(name);
  if (extension != ".lrc" && extension != ".txt") return;
  if (is_excluded(exclusions_, prefix_ + std::string(name))) return;
  if (extension == ".lrc" || !by_stem_.contains(stem_of(name))) by_stem_[stem_of(name)] = name;
}

bool FolderLyrics::attach_to(FoundFile& audio) const {
  const auto name = by_stem_.find(stem_of(std::string_view(audio.path).substr(prefix_.size())));
  if (name == by_stem_.end()) return false;
  std::optional<FoundFile> lyrics = find_file(prefix_ + std::string(name->second));
  if (!lyrics || lyrics->stamp.size > std::int64_t{max_lyrics_bytes}) return false;
  const std::array stamp = {lyrics->stamp.size, lyrics->stamp.modified_ns};
  audio.stamp.tags_hash = hash_bytes(std::as_bytes(std::span(stamp)), tag_reader_version);
  audio.lyrics_path = std::move(lyrics->path);
  return true;
}

std::optional<std::string> read_lyrics_beside(const FoundFile& audio) {
  if (audio.lyrics_path.empty()) return "";
  try {
    const std::string text = read_small_file(audio.lyrics_path, max_lyrics_bytes);
    if (is_utf8(text)) return std::string(trim(without_byte_order_mark(text)));
    log_warning("the lyrics in " + audio.lyrics_path + " are not UTF-8: save them as that");
    return "";
  } catch (const Error& error) {
    log_warning("cannot use the lyrics in " + audio.lyrics_path + ": " + error.what());
    return std::nullopt;
  }
}

}  // namespace akin
