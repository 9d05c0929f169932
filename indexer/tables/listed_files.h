#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>

#include "indexer/scan/scan.h"

namespace akin {

/// Finds the files that a table names. A path may be as Windows writes it, and a name that is not
/// there stands for the only one beside it that differs just in case, normal form or accents.
class ListedFiles {
 public:
  /// Relative paths start from `folder`.
  explicit ListedFiles(std::filesystem::path folder) : folder_(std::move(folder)) {}

  std::optional<FoundFile> find(std::string path);

 private:
  std::optional<std::string> find_alike(const std::filesystem::path& folder,
                                        const std::string& name);

  std::filesystem::path folder_;
  // By folder: each name in it, under its unaccented form.
  std::map<std::filesystem::path, std::multimap<std::string, std::string>> listings_;
};

}  // namespace akin
