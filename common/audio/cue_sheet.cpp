#include "common/audio/cue_sheet.h"

#include <algorithm>
#include <format>
#include <optional>

#include "common/core/error.h"
#include "common/core/hash.h"
#include "common/core/text.h"

// libcue is not used because it drops a track whose title has a quote in it, and all after the
// 99th, with no error that a caller can see.

namespace akin {
namespace {

constexpr double cd_frames_per_second = 75;
constexpr std::size_t max_entries = 9999;

/// Splits off the first word, in lower case.
std::string take_word(std::string_view& text) {
  const std::string_view word = text.substr(0, text.find_first_of(" \t"));
  text = trim(text.substr(word.size()));
  return ascii_lower(word);
}

/// Quotes inside a value are not escaped, so it runs to the last one.
std::string_view unquoted(std::string_view text) {
  return text.starts_with('"') ? text.substr(1, text.rfind('"') - 1) : text;
}

/// Of `"C:\rips\album.wav" WAVE`, album.wav.
std::string_view file_name(std::string_view text) {
  const std::string_view path =
      text.starts_with('"') ? unquoted(text) : trim(text.substr(0, text.find_last_of(" \t")));
  return path.substr(path.find_last_of("/\\") + 1);
}

/// From minutes:seconds:frames.
std::optional<double> parse_time(std::string_view text) {
  double total = 0;
  for (const double unit_seconds : {60.0, 1.0, 1 / cd_frames_per_second}) {
    const auto [field, rest] = split_at(text, ':');
    const std::optional<std::uint16_t> count = parse_number<std::uint16_t>(field);
    if (!count) return std::nullopt;
    total += *count * unit_seconds;
    text = rest;
  }
  return total;
}

class SheetParser {
 public:
  explicit SheetParser(bool is_utf8) : is_utf8_(is_utf8) {}

  void read_line(std::string_view line) {
    ++line_;
    std::string command = take_word(line);
    if (command == "rem") command += ' ' + take_word(line);
    Tags& tags = tracks_.empty() ? album_ : tracks_.back().entry.tags;
    if (command == "file") {
      file_ = file_name(line);
    } else if (command == "track") {
      begin_track(line);
    } else if (command == "index") {
      place_track(line);
    } else if (command == "title") {
      set(tags, tracks_.empty() ? "album" : "title", unquoted(line));
    } else if (command == "performer") {
      set(tags, "artist", unquoted(line));
      if (tracks_.empty()) set(tags, "album_artist", unquoted(line));
    } else if (command == "isrc") {
      set(tags, "isrc", unquoted(line));
    } else if (command == "rem discnumber") {
      set(tags, "disc_number", unquoted(line));
    } else if (command == "rem genre") {
      set(tags, "genre", unquoted(line));
    } else if (command == "rem date") {
      set(tags, "year", year_of(line));
    }
  }

  std::map<std::string, CueEntries> finish() && {
    std::map<std::string, CueEntries> files;
    for (Track& track : tracks_) {
      if (!track.is_audio) continue;
      line_ = track.line;
      if (track.file.empty()) throw error("the track has no FILE and INDEX 01");
      CueEntries& entries = files[track.file];
      if (!entries.empty() && track.entry.start_seconds <= entries.back().start_seconds) {
        throw error("the track does not start after the one before it");
      }
      track.entry.tags.insert(album_.begin(), album_.end());
      entries.push_back(std::move(track.entry));
    }
    if (files.empty()) throw Error(Error::Kind::invalid_argument, "it lists no audio track");
    return files;
  }

 private:
  struct Track {
    std::size_t line;
    bool is_audio;
    std::string file;  // The one in which its index 1 lies: its gap may be in the one before.
    CueEntry entry;
  };

  void set(Tags& tags, const char* name, std::string_view value) const {
    value = trim(value).substr(0, max_tag_bytes);

    if (!value.empty() && (is_utf8_ || is_ascii(value))) tags[name] = to_utf8(value);
  }

  void begin_track(std::string_view rest) {
    if (tracks_.size() == max_entries) {
      throw error(std::format("there are more tracks than the limit of {}", max_entries));
    }
    const std::optional<unsigned> number = parse_number<unsigned>(take_word(rest));
    tracks_.push_back({line_, take_word(rest) == "audio"});
    if (number) tracks_.back().entry.tags["track_number"] = std::to_string(*number);
  }

  void place_track(std::string_view rest) {
    const std::string number = take_word(rest);
    if (tracks_.empty() || (number != "01" && number != "1")) return;
    const std::optional<double> start = parse_time(rest);
    if (!start) throw error("the time is not in the form MM:SS:FF");
    tracks_.back().file = file_;
    tracks_.back().entry.start_seconds = *start;
  }

  Error error(const std::string& problem) const {
    return {Error::Kind::invalid_argument, std::format("line {}: {}", line_, problem)};
  }

  bool is_utf8_;
  std::size_t line_ = 0;
  std::string file_;
  Tags album_;
  std::vector<Track> tracks_;
};

}  // namespace

std::map<std::string, CueEntries> parse_cue_sheet(std::string_view text) {
  SheetParser parser(is_utf8(text));
  for (text = without_byte_order_mark(text); !text.empty();)
    parser.read_line(trim(take_line(text)));
  return std::move(parser).finish();
}

std::vector<double> cuts_of(const CueEntries& entries) {
  std::vector<double> starts;
  if (entries.size() < 2) return starts;
  for (const CueEntry& entry : entries) starts.push_back(entry.start_seconds);
  return starts;
}

std::uint64_t hash_of(const CueEntries& entries) {
  if (entries.empty()) return 0;
  BlockWriter writer;
  for (const CueEntry& entry : entries) {
    writer.add_value("", entry.start_seconds);
    for (const auto& [name, value] : entry.tags) writer.add(name, value);
  }
  return hash_bytes(std::move(writer).finish());
}

}  // namespace akin
