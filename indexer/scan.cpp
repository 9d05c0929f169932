#include "indexer/scan.h"

#include <dirent.h>
#include <fcntl.h>
#include <sys/stat.h>

#include <algorithm>
#include <memory>
#include <set>
#include <system_error>

#include "common/core/error.h"
#include "common/core/text.h"

namespace akin {
namespace {

namespace fs = std::filesystem;

/// What lies beside music and is not music. Anything else is tried, whatever its name.
const std::set<std::string_view> other_extensions = {
    ".7z",      ".accurip", ".asd",    ".avif",       ".bmp",       ".csv",  ".cue", ".db",
    ".doc",     ".docx",    ".ffp",    ".gif",        ".gz",        ".heic", ".htm", ".html",
    ".ini",     ".iso",     ".jpeg",   ".jpg",        ".json",      ".lock", ".log", ".lrc",
    ".m3u",     ".m3u8",    ".md",     ".md5",        ".mid",       ".midi", ".nfo", ".par2",
    ".pdf",     ".pls",     ".png",    ".rar",        ".rtf",       ".sfv",  ".svg", ".tar",
    ".torrent", ".tif",     ".tiff",   ".toc",        ".tsv",       ".txt",  ".url", ".webp",
    ".wpl",     ".xls",     ".xlsx",   ".xml",        ".xspf",      ".yaml", ".yml", ".zip",
    ".faiss",   ".vectors", ".sqlite", ".sqlite-shm", ".sqlite-wal"};

FoundFile to_file(std::string path, const struct stat& status) {
  constexpr std::int64_t nanoseconds = 1'000'000'000;
  return {std::move(path),
          {status.st_dev, status.st_ino},
          {status.st_size, status.st_mtim.tv_sec * nanoseconds + status.st_mtim.tv_nsec}};
}

std::string extension_of(std::string_view name) {
  const std::size_t dot = name.rfind('.');
  return dot == std::string_view::npos ? "" : ascii_lower(name.substr(dot));
}

class Walker {
 public:
  void add_root(const fs::path& root) {
    struct stat status {};
    if (::stat(root.c_str(), &status) != 0) throw_errno("cannot read " + root.string());
    if (S_ISDIR(status.st_mode)) {
      folders_.push_back(fs::canonical(root));
    } else {
      add_file(stored_path(root), status, fs::is_symlink(root));
    }
  }

  Scan finish() && {
    while (!folders_.empty()) {
      const std::string folder = std::move(folders_.back());
      folders_.pop_back();
      if (visited_.insert(folder).second) read_folder(folder);
    }
    // Of several paths to one file, the first that is not a link stands for it.
    std::ranges::sort(found_, {}, [](const Found& f) {
      return std::tie(f.file.identity, f.is_link, f.file.path);
    });
    for (Found& found : found_) {
      if (scan_.files.empty() || scan_.files.back().identity != found.file.identity) {
        scan_.files.push_back(std::move(found.file));
      }
    }
    std::ranges::sort(scan_.files, {}, &FoundFile::path);
    return std::move(scan_);
  }

 private:
  struct Found {
    FoundFile file;
    bool is_link;
  };

  void read_folder(const std::string& folder) {
    const std::unique_ptr<DIR, int (*)(DIR*)> entries(::opendir(folder.c_str()), ::closedir);
    if (!entries) return note_unreadable(folder);
    const std::string prefix = folder.ends_with('/') ? folder : folder + '/';
    while (const dirent* entry = (errno = 0, ::readdir(entries.get()))) {
      const std::string_view name = entry->d_name;
      if (name == "." || name == "..") continue;
      add_entry(::dirfd(entries.get()), *entry, prefix + entry->d_name);
    }
    if (errno != 0) note_unreadable(folder);
  }

  void add_entry(int folder, const dirent& entry, std::string path) {
    struct stat status {};
    if (::fstatat(folder, entry.d_name, &status, 0) != 0) return note_unreadable(path);
    if (S_ISDIR(status.st_mode)) {
      folders_.push_back(entry.d_type == DT_DIR ? std::move(path) : fs::canonical(path).string());
    } else if (std::string extension = extension_of(entry.d_name);
               other_extensions.contains(extension)) {
      ++scan_.passed_over[extension];
    } else {
      add_file(std::move(path), status, entry.d_type == DT_LNK);
    }
  }

  void add_file(std::string path, const struct stat& status, bool is_link) {
    if (S_ISREG(status.st_mode)) {
      found_.push_back({to_file(std::move(path), status), is_link});
    } else {
      scan_.unreadable.push_back({std::move(path), "not a regular file"});
    }
  }

  void note_unreadable(const std::string& path) {
    scan_.unreadable.push_back({path, std::generic_category().message(errno)});
  }

  std::vector<std::string> folders_;
  std::set<std::string> visited_;
  std::vector<Found> found_;
  Scan scan_;
};

}  // namespace

fs::path stored_path(const fs::path& path) {
  const fs::path absolute = fs::absolute(path);
  return fs::weakly_canonical(absolute.parent_path()) / absolute.filename();
}

std::optional<FoundFile> find_file(const fs::path& path) {
  struct stat status {};
  if (::stat(path.c_str(), &status) != 0 || !S_ISREG(status.st_mode)) return std::nullopt;
  return to_file(path, status);
}

Scan scan(std::span<const fs::path> roots) {
  Walker walker;
  for (const fs::path& root : roots) walker.add_root(root);
  return std::move(walker).finish();
}

}  // namespace akin
