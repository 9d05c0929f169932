#include "indexer/scan/scan.h"

#include <dirent.h>
#include <fcntl.h>
#include <sys/stat.h>

#include <algorithm>
#include <deque>
#include <memory>
#include <system_error>

#include "common/core/error.h"
#include "indexer/scan/file_names.h"
#include "indexer/scan/folder_lyrics.h"
#include "indexer/scan/folder_sheets.h"

namespace akin {
namespace {

namespace fs = std::filesystem;

FoundFile to_file(std::string path, const struct stat& status) {
  // Unsigned, because a wild date may overflow.
  const std::uint64_t modified_ns =
      status.st_mtim.tv_sec * 1'000'000'000ULL + status.st_mtim.tv_nsec;
  return {std::move(path),
          {status.st_dev, status.st_ino},
          {status.st_size, static_cast<std::int64_t>(modified_ns)}};
}

bool may_be_audio(const std::string& name) { return !is_other_file(name) && !is_cue_sheet(name); }

/// An open folder and what is in it.
struct Listing {
  struct Entry {
    std::string name;
    unsigned char type;  ///< As in `dirent`.
  };

  explicit Listing(const std::string& folder)
      : prefix(folder.ends_with('/') ? folder : folder + '/'),
        handle(::opendir(folder.c_str()), ::closedir) {
    while (const dirent* entry = handle ? (errno = 0, ::readdir(handle.get())) : nullptr) {
      const std::string_view name = entry->d_name;
      if (name != "." && name != "..") entries.push_back({entry->d_name, entry->d_type});
    }
    failure = errno;
    std::ranges::sort(entries, {}, &Entry::name);
  }

  /// Follows links. Sets `errno` if it fails.
  bool stat(const std::string& name, struct stat& status) const {
    return (handle ? ::fstatat(::dirfd(handle.get()), name.c_str(), &status, 0)
                   : ::stat((prefix + name).c_str(), &status)) == 0;
  }

  std::string prefix;
  std::unique_ptr<DIR, int (*)(DIR*)> handle;
  std::vector<Entry> entries;
  int failure = 0;
};

class Walker {
 public:
  explicit Walker(const std::set<std::string>& exclusions) : exclusions_(exclusions) {}

  void add_root(const fs::path& root) {
    struct stat status{};
    if (::stat(root.c_str(), &status) != 0) throw_errno("cannot read " + root.string());
    if (S_ISDIR(status.st_mode)) {
      const fs::path folder = fs::canonical(root);
      scan_.roots.insert(folder);
      add_folder(folder);
    } else {
      const fs::path file = stored_path(root);
      named_[file.parent_path()].insert(file.filename());
    }
  }

  Scan finish() && {
    for (auto& [folder, names] : named_) read_named(folder, std::move(names));
    while (!folders_.empty()) {
      const std::string folder = std::move(folders_.back());
      folders_.pop_back();
      read_folder(folder);
    }
    keep_each_file_once();
    scan_.exclusions = exclusions_;
    return std::move(scan_);
  }

 private:
  struct Found {
    FoundFile file;
    bool is_link;
  };

  void add_folder(const fs::path& folder) {
    if (!visited_.insert(folder).second) return;
    const std::string name = folder.filename();
    if (is_snapshot_folder(name)) {
      ++scan_.passed_over[name];
    } else if (is_system_folder(name)) {
      count_passed_over(folder);
    } else if (is_excluded(exclusions_, folder)) {
      if (count_passed_over(folder)) scan_.folders_with_excluded_audio.insert(folder / "");
    } else {
      folders_.push_back(folder);
    }
  }

  /// Returns whether any of the files may be audio.
  bool count_passed_over(const std::string& folder) {
    const Listing listing(folder);
    bool has_audio = false;
    for (const auto& [name, type] : listing.entries) {
      if (type == DT_DIR) {
        has_audio |= count_passed_over(listing.prefix + name);
      } else {
        ++scan_.passed_over[extension_of(name)];
        has_audio |= may_be_audio(name);
      }
    }
    return has_audio;
  }

  void read_folder(const std::string& folder) {
    const Listing listing(folder);
    if (listing.failure != 0) note_unreadable(folder, listing.failure);
    struct stat own{};
    struct stat parent{};
    if (listing.stat(".", own) && listing.stat("..", parent) && own.st_dev != parent.st_dev) {
      scan_.mount_points.insert(folder);
    }
    const FolderSheets sheets = read_sheets(listing);
    scan_.problems.append_range(sheets.problems);
    const std::size_t first = found_.size();
    for (const Listing::Entry& entry : listing.entries) add_entry(listing, entry, sheets, false);
    for (const std::string& used : attach_lyrics(listing, first)) {
      const auto count = scan_.passed_over.find(extension_of(used));
      if (count != scan_.passed_over.end() && --count->second == 0) scan_.passed_over.erase(count);
    }
  }

  /// A file is cut in the same way whether it is named, or found in its folder.
  void read_named(const std::string& folder, std::set<std::string> names) {
    const Listing listing(folder);
    const FolderSheets sheets = read_sheets(listing);
    for (const SkippedFile& problem : sheets.problems) {
      if (names.contains(fs::path(problem.path).filename())) scan_.problems.push_back(problem);
    }
    for (const auto& [name, use] : sheets.by_file_name) {
      if (names.contains(use.sheet_name)) names.insert(name);
    }
    const std::size_t first = found_.size();
    for (const std::string& name : names) {
      scan_.roots.insert(listing.prefix + name);
      const unsigned char type = fs::is_symlink(listing.prefix + name) ? DT_LNK : DT_REG;
      add_entry(listing, {name, type}, sheets, true);
    }
    attach_lyrics(listing, first);
  }

  /// Gives the files found from `first` on the lyrics beside them, and returns the paths of those.
  std::set<std::string> attach_lyrics(const Listing& listing, std::size_t first) {
    FolderLyrics lyrics(listing.prefix, exclusions_);
    for (const Listing::Entry& entry : listing.entries) lyrics.consider(entry.name);
    std::set<std::string> used;
    for (auto found = found_.begin() + first; found != found_.end(); ++found) {
      if (lyrics.attach_to(found->file)) used.insert(found->file.lyrics_path);
    }
    return used;
  }

  FolderSheets read_sheets(const Listing& listing) const {
    if (std::ranges::none_of(listing.entries, is_cue_sheet, &Listing::Entry::name)) return {};
    std::vector<std::string> names;
    for (const auto& [name, type] : listing.entries) {
      if (type == DT_DIR || is_other_file(name)) continue;
      if (!is_cue_sheet(name) || !is_excluded(exclusions_, listing.prefix + name)) {
        names.push_back(name);
      }
    }
    return read_folder_sheets(listing.prefix, names);
  }

  void add_entry(const Listing& listing, const Listing::Entry& entry, const FolderSheets& sheets,
                 bool named) {
    std::string path = listing.prefix + entry.name;
    if (entry.type == DT_DIR) return add_folder(path);
    const bool excluded = is_excluded(exclusions_, path);
    if (excluded && may_be_audio(entry.name)) {
      scan_.folders_with_excluded_audio.insert(listing.prefix);
    }
    const bool unwanted = excluded || is_other_file(entry.name);
    struct stat status{};
    const bool needs_status = !excluded && (!unwanted || entry.type != DT_REG);
    if (needs_status && !listing.stat(entry.name, status)) {
      if (!unwanted) return note_unreadable(path, errno);
    }
    if (S_ISDIR(status.st_mode)) return follow(path);
    if (unwanted) {
      ++scan_.passed_over[extension_of(entry.name)];
    } else if (!S_ISREG(status.st_mode)) {
      scan_.problems.push_back({std::move(path), "not a regular file"});
    } else if (!is_cue_sheet(entry.name)) {
      FoundFile file = to_file(std::move(path), status);
      file.named = named;
      file.sheet_unknown = !sheets.complete;
      if (const auto use = sheets.by_file_name.find(entry.name); use != sheets.by_file_name.end()) {
        file.entries = use->second.entries;
        file.stamp.sheet_hash = hash_of(file.entries);
      }
      found_.push_back({std::move(file), entry.type == DT_LNK});
    }
  }

  /// To a folder, by what may be a link.
  void follow(const std::string& path) {
    std::error_code failure;
    const std::string folder = fs::canonical(path, failure);
    if (failure) return note_unreadable(path, failure.value());
    if (folder != path) scan_.roots.insert(folder);
    add_folder(folder);
  }

  void note_unreadable(const std::string& path, int code) {
    scan_.problems.push_back({path, std::generic_category().message(code)});
  }

  /// Of several paths to one file, the first that is not a link stands for it.
  void keep_each_file_once() {
    std::vector<Found*> order;
    order.reserve(found_.size());
    for (Found& found : found_) order.push_back(&found);
    std::ranges::sort(order, {}, [](const Found* f) {
      return std::tie(f->file.identity, f->is_link, f->file.path);
    });
    std::vector<FoundFile*> kept;
    for (Found* found : order) {
      // Some network file systems repeat inode numbers, so the size must agree too.
      if (kept.empty() || kept.back()->identity != found->file.identity ||
          kept.back()->stamp.size != found->file.stamp.size) {
        kept.push_back(&found->file);
      }
      kept.back()->named |= found->file.named;
    }
    std::ranges::sort(kept, {}, &FoundFile::path);
    scan_.files.reserve(kept.size());
    for (FoundFile* file : kept) scan_.files.push_back(std::move(*file));
  }

  const std::set<std::string>& exclusions_;
  std::map<std::string, std::set<std::string>> named_;  // Files' names, by folder.
  std::vector<std::string> folders_;
  std::set<std::string> visited_;
  std::deque<Found> found_;
  Scan scan_;
};

}  // namespace

fs::path stored_path(const fs::path& path) {
  const fs::path absolute = fs::absolute(path);
  return fs::weakly_canonical(absolute.parent_path()) / absolute.filename();
}

std::optional<FoundFile> find_file(const fs::path& path) {
  struct stat status{};
  if (::stat(path.c_str(), &status) != 0 || !S_ISREG(status.st_mode)) return std::nullopt;
  return to_file(path, status);
}

bool is_gone(const fs::path& path) {
  struct stat status{};
  if (::stat(path.c_str(), &status) == 0) return !S_ISREG(status.st_mode);
  return errno == ENOENT || errno == ENOTDIR;
}

Scan scan(std::span<const fs::path> roots, const std::set<std::string>& exclusions) {
  Walker walker(exclusions);
  for (const fs::path& root : roots) walker.add_root(root);
  return std::move(walker).finish();
}

}  // namespace akin
