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

/// An extended M3U playlist of those of `tracks` that have a path.
std::string to_m3u(const google::protobuf::RepeatedPtrField<v1::Track>& tracks,
                   const Remount& remount = {});

}  // namespace akin
