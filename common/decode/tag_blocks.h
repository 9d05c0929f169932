#pragma once

#include <map>
#include <string>
#include <vector>

#include "common/audio/input.h"
#include "common/decode/ffmpeg.h"

namespace akin {

/// The values in one of a file's tag blocks, in UTF-8. Names are in lower case, with letters alone,
/// so that "ALBUM ARTIST" and "album_artist" are both "albumartist".
using TagBlock = std::map<std::string, std::vector<std::string>, std::less<>>;

/// The block that is likeliest to have been looked after comes first.
using TagBlocks = std::vector<TagBlock>;

/// Every tag block of `input`, which FFmpeg has opened as `format`. TagLib reads the kinds that it
/// knows, since FFmpeg keeps only one of several values and takes "80s" for genre number 80.
TagBlocks read_tag_blocks(const Input& input, const AVFormatContext& format,
                          const AVStream& stream);

}  // namespace akin
