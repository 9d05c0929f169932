#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "common/audio/audio_info.h"

namespace akin {

struct CueEntry {
  double start_seconds = 0;
  Tags tags;
  bool operator==(const CueEntry&) const = default;
};

/// What a sheet says about one file: at least one entry, and their starts rise.
using CueEntries = std::vector<CueEntry>;

/// The audio entries of a cue sheet, by the name of their file without any folder. Throws
/// `invalid_argument`, with the line, if there are none or their times make no sense.
std::map<std::string, CueEntries> parse_cue_sheet(std::string_view text);

/// Where the file is cut, for `analyse_file`. A single entry does not cut it.
std::vector<double> cuts_of(const CueEntries& entries);

/// Changes whenever any entry does. It is 0 for none.
std::uint64_t hash_of(const CueEntries& entries);

}  // namespace akin
