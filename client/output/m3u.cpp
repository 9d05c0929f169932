#include "client/output/m3u.h"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>

#include "client/output/phrases.h"
#include "common/core/text.h"

namespace akin {
namespace {

std::string percent_encoded(std::string_view path) {
  std::string encoded;
  for (const unsigned char c : path) {
    const bool is_plain =
        std::isalnum(c) != 0 || std::string_view("/-._~").find(c) != std::string_view::npos;
    encoded += is_plain ? std::string(1, c) : fmt::format("%{:02X}", c);
  }
  return encoded;
}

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

}  // namespace

std::string m3u_entry(const v1::Track& track, const Remount& remount) {
  const std::string artist = track.artist().empty() ? "" : track.artist() + " - ";
  std::string entry = fmt::format("#EXTINF:{:.0f},{}\n", track.duration_seconds(),
                                  printable(artist + title_of(track)));
  if (track.start_seconds() > 0) {  // M3U itself cannot name part of a file, but VLC can.
    entry += fmt::format("#EXTVLCOPT:start-time={:.3f}\n#EXTVLCOPT:stop-time={:.3f}\n",
                         track.start_seconds(), track.start_seconds() + track.duration_seconds());
  }
  return entry + location(track.has_raw_path() ? track.raw_path() : track.path(), remount) + '\n';
}

}  // namespace akin
