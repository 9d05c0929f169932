#pragma once

#include <filesystem>
#include <string>

#include "akin/v1/track.pb.h"

namespace akin {

/// Where the music is when a playlist is played, if not where it was indexed.
struct Remount {
  std::filesystem::path from;  ///< A folder. Empty changes nothing.
  std::string to;              ///< A folder or a URL. Empty makes paths relative.
};

/// A track's lines in an extended M3U playlist.
std::string m3u_entry(const v1::Track& track, const Remount& remount);

}  // namespace akin
