#include "indexer/tables/listed_files.h"

#include <algorithm>
#include <ranges>

#include "common/core/folding.h"

namespace akin {

namespace fs = std::filesystem;

std::optional<FoundFile> ListedFiles::find(std::string path) {
  if (std::optional<FoundFile> file = find_file(folder_ / path)) return file;
  std::ranges::replace(path, '\\', '/');
  fs::path found = folder_.empty() ? "." : folder_;
  for (const fs::path& name : fs::path(path)) {
    std::error_code unusable;
    const std::optional<std::string> actual =
        fs::exists(found / name, unusable) ? name.string() : find_alike(found, name);
    if (!actual) return std::nullopt;
    found /= *actual;
  }
  return find_file(found);
}

std::optional<std::string> ListedFiles::find_alike(const fs::path& folder,
                                                   const std::string& name) {
  const auto [listing, is_new] = listings_.try_emplace(folder);
  if (std::error_code unreadable; is_new) {
    for (const fs::directory_entry& entry : fs::directory_iterator(folder, unreadable)) {
      const std::string actual = entry.path().filename();
      listing->second.emplace(unaccented(actual), actual);
    }
  }
  const auto [first, end] = listing->second.equal_range(unaccented(name));
  auto alike =
      std::ranges::subrange(first, end) | std::views::values | std::ranges::to<std::vector>();
  if (alike.size() > 1) {
    std::erase_if(alike, [&](const std::string& other) { return folded(other) != folded(name); });
  }
  return alike.size() == 1 ? std::optional(alike.front()) : std::nullopt;
}

}  // namespace akin
