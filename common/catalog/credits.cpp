#include "common/catalog/credits.h"

#include <algorithm>
#include <ranges>
#include <utility>

#include "common/core/folding.h"
#include "common/core/text.h"

namespace akin {
namespace {

constexpr std::string_view various_artists = "Various Artists";

/// In lower case. Commas and "&" are not among them, since they are in so many bands' names.
constexpr std::string_view artist_separators[] = {
    ";",       " / ",    " feat. ", " feat ",      " ft. ",   " ft ", " featuring ",
    "(feat. ", "(feat ", "(ft. ",   "(featuring ", "[feat. ", "[ft. "};

std::vector<std::string_view> split_credit(std::string_view credit) {
  const std::string lower = ascii_lower(credit);
  std::vector<std::string_view> names;
  bool is_in_brackets = false;
  for (std::size_t start = 0, at = 0; at <= lower.size(); ++at) {
    const auto* separator = std::ranges::find_if(artist_separators, [&](std::string_view text) {
      return std::string_view(lower).substr(at).starts_with(text);
    });
    const bool separates = separator != std::end(artist_separators);
    if (!separates && at < lower.size()) continue;
    std::string_view name = trim(credit.substr(start, at - start));
    if (is_in_brackets && (name.ends_with(')') || name.ends_with(']'))) name.remove_suffix(1);
    if (!name.empty()) names.push_back(name);
    if (!separates) break;
    is_in_brackets |= separator->starts_with('(') || separator->starts_with('[');
    start = at + separator->size();
    at = start - 1;
  }
  return names;
}

constexpr std::string_view disc_words[] = {"cd", "disc", "disk"};

/// Whether `text` starts as "CD1", "Disc 2" or "disk_03 - Live" do.
bool starts_with_disc(std::string_view text) {
  const std::string lower = ascii_lower(text);
  return std::ranges::any_of(disc_words, [&](std::string_view word) {
    const std::size_t number = lower.find_first_not_of(" ._-", word.size());
    return lower.starts_with(word) && number != std::string::npos && lower[number] >= '0' &&
           lower[number] <= '9';
  });
}

std::filesystem::path album_folder_of(const Track& track) {
  const std::filesystem::path folder = track.path.parent_path();
  const std::string name = folder.filename();
  return starts_with_disc(name) ? folder.parent_path() : folder.parent_path() / without_disc(name);
}

}  // namespace

void lay_over(Tags& tags, const Tags& values) {
  if (const auto artist = values.find("artist");
      artist != values.end() && artist->second != std::exchange(tags["artist"], "")) {
    tags.erase("artists");
    tags.erase("musicbrainz_artist_id");
  }
  for (const auto& [name, value] : values) tags[name] = value;
}

std::vector<std::string> artists_of(const Track& track) {
  const std::string credit = track.value("artist");
  const std::string listed = track.value("artists");
  const std::string album_artists = track.value("album_artist");
  const std::vector<std::string_view> names = split_credit(listed.empty() ? credit : listed);
  const bool has_other_album_artist = !album_artists.empty() && album_artists != credit;
  if (names.size() < 2 && !has_other_album_artist) return {names.begin(), names.end()};

  std::vector<std::string> artists;
  std::vector<std::string> keys;
  const auto add = [&](std::string_view name) {
    if (std::string key = name_key(name); !std::ranges::contains(keys, key)) {
      artists.emplace_back(name);
      keys.push_back(std::move(key));
    }
  };
  std::ranges::for_each(names, add);
  if (!has_other_album_artist) return artists;
  for (const std::string_view name : split_credit(album_artists)) {
    const std::vector<std::string> words = words_of_name(name);
    if (!words.empty() && std::ranges::contains_subrange(words_of_name(credit), words)) add(name);
  }
  return artists;
}

std::string main_artist_of(const Track& track) {
  const std::vector<std::string> artists = artists_of(track);
  return artists.empty() ? "" : artists.front();
}

std::string_view without_disc(std::string_view album) {
  constexpr std::string_view openers = " ([-_,:";
  for (std::size_t at = 1; at < album.size(); ++at) {
    if (!openers.contains(album[at - 1]) || !starts_with_disc(album.substr(at, 8))) continue;
    const std::size_t last = album.find_last_not_of(openers, at - 1);
    if (last != std::string_view::npos) return album.substr(0, last + 1);
  }
  return album;
}

std::string album_artist_of(const Track& track) {
  if (std::string tagged = track.value("album_artist"); !tagged.empty()) return tagged;
  if (track.value("compilation") == "1") return std::string(various_artists);
  return main_artist_of(track);
}

AlbumIdentity::AlbumIdentity(const Track& track)
    : name_(name_key(without_disc(track.value("album")))),
      musicbrainz_id_(track.value("musicbrainz_album_id")),
      artist_(name_key(album_artist_of(track))),
      has_album_artist_(track.metadata.contains("album_artist")),
      folder_(album_folder_of(track)) {}

bool AlbumIdentity::is_same_as(const AlbumIdentity& other) const {
  if (name_.empty() || name_ != other.name_) return false;
  if (!musicbrainz_id_.empty() && musicbrainz_id_ == other.musicbrainz_id_) return true;
  if (artist_ == other.artist_) return true;
  return !(has_album_artist_ && other.has_album_artist_) && !folder_.empty() &&
         folder_ == other.folder_;
}

}  // namespace akin
