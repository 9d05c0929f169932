#pragma once

#include <map>
#include <span>
#include <string>
#include <vector>

#include "common/audio/cue_sheet.h"
#include "common/catalog/files.h"

namespace akin {

/// What the cue sheets in one folder say about the files beside them.
struct FolderSheets {
  struct Use {
    std::string sheet_name;
    CueEntries entries;
  };

  std::map<std::string, Use> by_file_name;
  std::vector<SkippedFile> problems;
  bool complete = true;  ///< False if a sheet could not be read.
};

/// `names` are those in `folder` that may be sheets or audio. A sheet that names a file which is
/// not there applies to one that differs only in case or extension, as after a conversion, or
/// else to one that is named as the sheet is.
FolderSheets read_folder_sheets(const std::filesystem::path& folder,
                                std::span<const std::string> names);

}  // namespace akin
