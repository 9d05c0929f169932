#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "common/audio/audio_info.h"

namespace akin {

/// The audio entries of a cue sheet, by the name of their file without any folder. Throws
/// `invalid_argument`, with the line, if there are none or their times make no sense. If `text` is
/// not UTF-8, nothing says what its encoding is, so only the values that are ASCII are taken.
std::map<std::string, CueEntries> parse_cue_sheet(std::string_view text);

/// Where the file is cut, for `analyse_file`. A single entry does not cut it.
std::vector<double> cuts_of(const CueEntries& entries);

/// Changes whenever any entry does. It is 0 for none.
std::uint64_t hash_of(const CueEntries& entries);

}  // namespace akin
