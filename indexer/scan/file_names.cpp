#include "indexer/scan/file_names.h"

#include <fnmatch.h>

#include <algorithm>

#include "common/core/text.h"

namespace akin {
namespace {

using Names = std::set<std::string_view>;

bool matches(std::string glob, const std::string& path) {
  while (glob.size() > 1 && glob.ends_with('/')) glob.pop_back();
  if (glob.find('/') == std::string::npos) {
    return ::fnmatch(glob.c_str(), &path[path.rfind('/') + 1], 0) == 0;
  }
  return ::fnmatch((glob.starts_with('/') ? glob : "*/" + glob).c_str(), path.c_str(), 0) == 0;
}

}  // namespace

std::string extension_of(std::string_view name) {
  const std::size_t dot = name.rfind('.');
  return dot == std::string_view::npos ? "" : ascii_lower(name.substr(dot));
}

bool is_cue_sheet(std::string_view name) { return extension_of(name) == ".cue"; }

bool is_other_file(std::string_view name) {
  static const Names extensions = {
      ".7z",       ".accurip",    ".asd",        ".asx",       ".avif", ".beats",
      ".bmp",      ".csv",        ".db",         ".directory", ".doc",  ".docx",
      ".ds_store", ".faiss",      ".ffp",        ".gif",       ".gz",   ".heic",
      ".htm",      ".html",       ".ini",        ".iso",       ".itl",  ".jpeg",
      ".jpg",      ".json",       ".landmarks",  ".lnk",       ".lock", ".log",
      ".lrc",      ".m3u",        ".m3u8",       ".md",        ".md5",  ".mid",
      ".midi",     ".model",      ".nfo",        ".nomedia",   ".onnx", ".par2",
      ".pdf",      ".pls",        ".png",        ".rar",       ".rtf",  ".sfv",
      ".sqlite",   ".sqlite-shm", ".sqlite-wal", ".svg",       ".tar",  ".tif",
      ".tiff",     ".toc",        ".torrent",    ".tsv",       ".txt",  ".unfinished",
      ".url",      ".vectors",    ".webp",       ".wpl",       ".xls",  ".xlsx",
      ".xml",      ".xspf",       ".yaml",       ".yml",       ".zip"};
  return name.starts_with("._") || extensions.contains(extension_of(name));
}

bool is_system_folder(std::string_view name) {
  static const Names names = {
      "#recycle", "$recycle.bin", ".@__thumb",   ".appledouble",
      ".git",     ".recycle",     ".stversions", ".thumbnails",
      ".trash",   ".trashes",     ".wdmc",       "@eadir",
      "@recycle", "__macosx",     "lost+found",  "system volume information"};
  return names.contains(ascii_lower(name)) || name == "RECYCLER" || name.starts_with(".Trash-");
}

bool is_snapshot_folder(std::string_view name) {
  static const Names names = {"#snapshot", ".snapshot", ".snapshots", ".zfs", "@Recently-Snapshot"};
  return names.contains(name);
}

bool is_excluded(const std::set<std::string>& globs, const std::string& path) {
  return std::ranges::any_of(globs, [&](const std::string& glob) { return matches(glob, path); });
}

}  // namespace akin
