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
  bool is_only_file;  ///< Of its sheet.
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
                    " is in an unknown encoding, so its names that are not ASCII are left out: "
                    "save it as UTF-8");
      }
      std::map<std::string, CueEntries> files = parse_cue_sheet(text);
      for (auto& [file, entries] : files) {
        claims.push_back({name, file, std::move(entries), files.size() == 1});
      }
    } catch (const Error& error) {
      sheets.problems.push_back(
          {folder / name, std::string("cannot use the cue sheet: ") + error.what()});
      if (error.kind() == Error::Kind::unavailable) sheets.complete = false;
    }
  }
  if (claims.empty()) return sheets;

  const auto stem_of = [](const fs::path& name) { return folded(name.stem().native()); };
  std::map<std::string, std::string> by_stem;
  for (const std::string& name : names) {
    if (!is_cue_sheet(name)) by_stem.emplace(stem_of(name), name);
  }
  const auto is_exact = [&](const Claim& claim) {
    return std::ranges::contains(names, claim.file_name);
  };
  const auto find_audio = [&](const Claim& claim) -> std::optional<std::string> {
    if (is_exact(claim)) return claim.file_name;
    std::vector stems = {stem_of(claim.file_name)};
    if (claim.is_only_file) {  // As album.cue or album.flac.cue.
      stems.insert(stems.end(), {stem_of(claim.sheet_name), stem_of(stem_of(claim.sheet_name))});
    }
    for (const std::string& stem : stems) {
      if (by_stem.contains(stem)) return by_stem[stem];
    }
    return std::nullopt;
  };
  // Of two sheets for one file, one that has its exact name comes first.
  std::ranges::stable_partition(claims, is_exact);
  for (Claim& claim : claims) {
    if (const std::optional<std::string> audio = find_audio(claim)) {
      sheets.by_file_name.emplace(*audio,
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
