#include "indexer/scan/folder_sheets.h"

#include <algorithm>

#include "common/core/error.h"
#include "common/core/folding.h"
#include "common/core/log.h"
#include "common/core/text.h"
#include "indexer/scan/file_names.h"
#include "indexer/scan/small_file.h"

namespace akin {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t max_sheet_bytes = 4 << 20;

struct Claim {
  std::string sheet_name;
  std::string file_name;
  CueEntries entries;
};

}  // namespace

FolderSheets read_folder_sheets(const fs::path& folder, std::span<const std::string> names) {
  FolderSheets sheets;
  std::vector<Claim> claims;
  for (const std::string& name : names) {
    if (!is_cue_sheet(name)) continue;
    try {
      const std::string text = read_small_file(folder / name, max_sheet_bytes);
      if (!is_utf8(text)) {
        log_warning((folder / name).string() +
                    " is not UTF-8, so its names may be misread: save it as that");
      }
      for (auto& [file, entries] : parse_cue_sheet(text)) {
        claims.push_back({name, file, std::move(entries)});
      }
    } catch (const Error& error) {
      sheets.problems.push_back(
          {folder / name, std::string("cannot use the cue sheet: ") + error.what()});
      if (error.kind() == Error::Kind::unavailable) sheets.complete = false;
    }
  }
  if (claims.empty()) return sheets;

  const auto stem_of = [](const fs::path& name) { return folded(name.stem().native()); };
  std::multimap<std::string, std::string> by_stem;
  for (const std::string& name : names) {
    if (!is_cue_sheet(name)) by_stem.emplace(stem_of(name), name);
  }
  // Of two sheets for one file, one that has its exact name comes first.
  const auto is_exact = [&](const Claim& claim) {
    return std::ranges::find(names, claim.file_name) != names.end();
  };
  std::stable_partition(claims.begin(), claims.end(), is_exact);
  for (Claim& claim : claims) {
    const auto alike = by_stem.lower_bound(stem_of(claim.file_name));
    if (alike != by_stem.end() && alike->first == stem_of(claim.file_name)) {
      sheets.by_file_name.emplace(is_exact(claim) ? claim.file_name : alike->second,
                                  FolderSheets::Use{claim.sheet_name, std::move(claim.entries)});
    } else if (const std::string path = folder / claim.sheet_name;
               std::ranges::count(sheets.problems, path, &SkippedFile::path) == 0) {
      sheets.problems.push_back(
          {path, "the cue sheet names '" + claim.file_name + "', which is missing"});
    }
  }
  return sheets;
}

}  // namespace akin
