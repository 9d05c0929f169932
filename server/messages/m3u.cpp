#include "server/messages/m3u.h"

#include <algorithm>
#include <format>

#include "common/core/percent_encoding.h"
#include "common/core/text.h"
#include "server/messages/track_message.h"

namespace akin {
namespace {

std::string location(std::string path, const Remount& remount) {
  if (const std::string from = remount.from / ""; !from.empty() && path.starts_with(from)) {
    path.erase(0, from.size());
    const std::string to = std::filesystem::path(remount.to) / "";
    if (to.find("://") != std::string::npos) return to + percent_encoded(path);
    path = to + path;
  }
  // A line can hold only UTF-8 with no line break, and must not read as a comment.
  if (printable(path) != path)
    return (path.starts_with('/') ? "file://" : "") + percent_encoded(path);
  return path.starts_with('#') ? "./" + path : path;
}

std::string entry_for(const v1::Track& track, const Remount& remount) {
  const std::string artist = track.artist().empty() ? "" : track.artist() + " - ";
  std::string entry = std::format("#EXTINF:{:.0f},{}\n", track.duration_seconds(),
                                  printable(artist + title_of(track)));
  if (track.cue_number() > 0) {  // M3U itself cannot name part of a file, but VLC can.
    entry += std::format("#EXTVLCOPT:start-time={:.3f}\n#EXTVLCOPT:stop-time={:.3f}\n",
                         track.start_seconds(), track.start_seconds() + track.duration_seconds());
  }
  return entry + location(track.has_raw_path() ? track.raw_path() : track.path(), remount) + '\n';
}

}  // namespace

std::string to_m3u(const google::protobuf::RepeatedPtrField<v1::Track>& tracks,
                   const Remount& remount) {
  std::string playlist = "#EXTM3U\n";
  for (const v1::Track& track : tracks) {
    if (!track.path().empty()) playlist += entry_for(track, remount);
  }
  return playlist;
}

}  // namespace akin
