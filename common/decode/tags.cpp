#include "common/decode/tags.h"

#include <algorithm>
#include <ranges>

#include "common/audio/cue_sheet.h"
#include "common/core/error.h"
#include "common/core/text.h"
#include "common/lyrics/sung_text.h"

namespace akin {
namespace {

using Values = std::vector<std::string>;

// Each of these makes one value of a tag's, which is empty if they hold nothing of its kind.

std::string as_list(const Values& values) {
  std::string list;
  for (auto value = values.begin(); value != values.end() && list.size() < max_tag_bytes; ++value) {
    if (trim(*value).empty() || std::find(values.begin(), value, *value) != value) continue;
    list.append(list.empty() ? "" : "; ").append(trim(*value));
  }
  return to_utf8(list.substr(0, max_tag_bytes));
}

std::string as_lyrics(const Values& values) {
  return to_utf8(trim(values.front()).substr(0, max_lyrics_bytes));
}

std::string as_year(const Values& values) {
  const std::string year = year_of(values.front());
  return year == "0000" ? "" : year;
}

/// Of "03/12", 3.
std::string as_position(const Values& values) {
  const unsigned number =
      parse_number<unsigned>(trim(split_at(values.front(), '/').first)).value_or(0);
  return number == 0 ? "" : std::to_string(number);
}

std::string as_flag(const Values& values) {
  const std::string value = ascii_lower(trim(values.front()));
  return value == "1" || value == "true" || value == "yes" ? "1" : "";
}

struct Field {
  const char* name;
  std::string (*convert)(const Values&);
  std::string_view sources;  ///< Names in a `TagBlock`, with spaces between. The first found wins.
};

constexpr Field fields[] = {
    {"title", as_list, "title"},
    {"artist", as_list, "artist artists albumartist author"},
    {"artists", as_list, "artists"},
    {"album", as_list, "album albumtitle"},
    {"album_artist", as_list, "albumartist"},
    {"composer", as_list, "composer"},
    {"genre", as_list, "genre"},
    {"year", as_year,
     "date year daterecorded recordeddate releasedate datereleased daterelease albumdatereleased "
     "tdrl originaldate originalyear wmoriginalreleaseyear wmoriginalreleasetime"},
    {"disc_number", as_position, "discnumber disc"},
    {"track_number", as_position, "tracknumber track iprt itrk"},
    {"compilation", as_flag, "compilation wmiscompilation"},
    {"isrc", as_list, "isrc tsrc"},
    // For historical reasons, taggers call a recording's id that of the track.
    {"musicbrainz_recording_id", as_list, "musicbrainztrackid"},
    {"musicbrainz_album_id", as_list, "musicbrainzalbumid"},
    {"musicbrainz_artist_id", as_list, "musicbrainzartistid"},
    {"musicbrainz_album_artist_id", as_list, "musicbrainzalbumartistid"},
    {"lyrics", as_lyrics, "lyrics unsyncedlyrics uslt wmlyrics"},
};

std::string value_of(const Field& field, const TagBlocks& blocks) {
  for (const TagBlock& block : blocks) {
    for (const auto source : field.sources | std::views::split(' ')) {
      const auto found = block.find(std::string_view(source));
      if (found == block.end()) continue;
      if (std::string value = field.convert(found->second); !value.empty()) return value;
    }
  }
  return "";
}

}  // namespace

Tags to_tags(const TagBlocks& blocks) {
  Tags tags;
  for (const Field& field : fields) {
    if (std::string value = value_of(field, blocks); !value.empty())
      tags.emplace(field.name, std::move(value));
  }
  return tags;
}

CueEntries cue_entries_in(const TagBlocks& blocks) {
  const auto block =
      std::ranges::find_if(blocks, [](const TagBlock& b) { return b.contains("cuesheet"); });
  if (block == blocks.end()) return {};
  try {
    const std::map<std::string, CueEntries> files = parse_cue_sheet(block->at("cuesheet").front());
    return files.size() == 1 ? files.begin()->second : CueEntries();
  } catch (const Error&) {
    return {};
  }
}

}  // namespace akin
