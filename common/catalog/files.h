#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <string>
#include <unordered_map>

#include "common/catalog/catalog.h"

// The files that scans have read.

namespace akin {

/// A file whose stamp is unchanged is taken to be unchanged.
struct FileStamp {
  std::int64_t size = 0;
  std::int64_t modified_ns = 0;
  bool operator==(const FileStamp&) const = default;
};

struct KnownFile {
  FileStamp stamp;
  bool skipped = false;
};

struct SkippedFile {
  std::string path;
  std::string reason;
};

/// By absolute path.
std::unordered_map<std::string, KnownFile> read_known_files(Catalog& catalog);

/// Up to `limit` files that hold no usable audio, by a number that starts above `after`.
std::map<std::int64_t, SkippedFile> list_skipped_files(Catalog& catalog, std::int64_t after,
                                                       std::size_t limit);

std::size_t count_skipped_files(Catalog& catalog);

/// Records that the file has been read. An empty `skip_reason` means that it was usable.
void record_file(Catalog& catalog, const std::filesystem::path& path, const FileStamp& stamp,
                 const std::string& skip_reason);

/// Forgets a file that no track refers to.
void forget_file(Catalog& catalog, const std::filesystem::path& path);

}  // namespace akin
