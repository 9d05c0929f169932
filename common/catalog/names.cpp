#include "common/catalog/names.h"

#include <algorithm>
#include <cmath>
#include <set>
#include <sstream>

#include "common/catalog/conditions.h"
#include "common/catalog/credits.h"
#include "common/catalog/database.h"
#include "common/core/folding.h"
#include "common/core/joined.h"
#include "common/core/text.h"

namespace akin {
namespace {

/// The filter value that runs artist and title together is under this, which no column can be
/// named.
constexpr const char* whole_name = "artist title";

/// More than a name has. It bounds the work for a long text.
constexpr std::size_t max_typed_words = 64;

/// A title that more tracks share than this does not say which is meant.
constexpr std::size_t max_namesakes = 1000;

std::vector<std::string> split_at_spaces(std::string_view text, std::size_t limit = no_limit) {
  std::istringstream stream(printable(text));
  std::vector<std::string> pieces;
  for (std::string piece; pieces.size() < limit && stream >> piece;) pieces.push_back(piece);
  return pieces;
}

std::string title_of(const Track& track) {
  const std::string title = track.value("title");
  return title.empty() ? to_utf8(track.path.stem().native()) : title;
}

/// "AC/DC" is sought as "ac dc", as "acdc", and as typed, which is how an unmigrated catalogue of
/// format 1 has it. Each is a quoted prefix, so none is read as FTS5's own syntax.
std::string match_expression(std::string_view typed) {
  std::vector<std::string> terms;
  for (std::string piece : split_at_spaces(typed, max_typed_words)) {
    const std::vector<std::string> words = words_of_name(piece);
    if (words.empty()) continue;
    std::ranges::replace(piece, '"', ' ');
    const std::set<std::string> forms = {joined(words, " "), joined(words, ""), ascii_lower(piece)};
    terms.push_back('(' + joined(forms, " OR ", "\"{}\"*") + ')');
  }
  return terms.empty() ? "\"\"" : joined(terms, " AND ");
}

std::vector<Row> find_by_artist_and_title(Catalog& catalog, std::string_view artist,
                                          std::string_view title) {
  return catalog.database().integers(
      "SELECT row FROM labels WHERE name = ? AND value = ? ORDER BY row", std::string(whole_name),
      name_key(std::string(artist) + ' ' + std::string(title)));
}

bool share_an_artist(const Track& track, const std::string& credit) {
  const std::vector<std::string> words = words_of_name(credit);
  return std::ranges::any_of(artists_of(track), [&](const std::string& artist) {
    const std::vector<std::string> own = words_of_name(artist);
    return !own.empty() && std::ranges::contains_subrange(words, own);
  });
}

std::vector<Row> find_candidates(Catalog& catalog, const TrackLookup& lookup) {
  for (const HasValue& id : {HasValue{"musicbrainz_recording_id", {lookup.musicbrainz_id}},
                             HasValue{"isrc", {lookup.isrc}}}) {
    if (std::vector<Row> rows = find_by_condition(catalog, id); !rows.empty()) return rows;
  }
  if (lookup.title.empty()) return {};
  std::vector<Row> rows = find_by_artist_and_title(catalog, lookup.artist, lookup.title);
  if (!rows.empty()) return rows;
  // Players join several artists in their own ways, and make up a name for an unknown one.
  rows = find_by_condition(catalog, HasValue{"title", {lookup.title}});
  rows.resize(std::min(rows.size(), max_namesakes));
  rows.append_range(find_by_artist_and_title(catalog, "", lookup.title));
  std::erase_if(rows, [&](Row row) {
    const Track track = read_track(catalog, row);
    return name_key(title_of(track)) != name_key(lookup.title) ||
           (!lookup.artist.empty() && track.metadata.contains("artist") &&
            !share_an_artist(track, lookup.artist));
  });
  return rows;
}

}  // namespace

void add_names(Catalog& catalog, const Track& track) {
  const std::string name = track.value("artist") + ' ' + title_of(track);
  std::vector<std::string> words = words_of_name(name);
  for (const std::string& piece : split_at_spaces(name)) {
    if (const std::vector<std::string> parts = words_of_name(piece); parts.size() > 1)
      words.push_back(joined(parts, ""));
  }
  Database& database = catalog.database();
  database.run("INSERT INTO words (rowid, text) VALUES (?, ?)", track.row, joined(words, " "));
  if (const std::string key = name_key(name); !key.empty()) {
    database.run("INSERT OR IGNORE INTO labels VALUES (?, ?, ?)", std::string(whole_name), key,
                 track.row);
  }
}

std::vector<Row> find_by_words(Catalog& catalog, std::string_view words, Row after,
                               std::size_t limit) {
  return catalog.database().integers(
      "SELECT rowid FROM words WHERE words MATCH ? AND rowid > ? ORDER BY rowid LIMIT ?",
      match_expression(words), after, limit);
}

std::vector<Row> find_by_whole_name(Catalog& catalog, std::string_view words) {
  std::vector<std::string> pieces = split_at_spaces(words, max_typed_words);
  for (std::size_t turns = 0; turns < pieces.size(); ++turns) {
    std::vector<Row> rows = find_by_artist_and_title(catalog, "", joined(pieces, " "));
    // The same words in another order are this name only if its artist comes last.
    std::erase_if(rows, [&](Row row) {
      if (turns == 0) return false;
      const Track track = read_track(catalog, row);
      return name_key(words) != name_key(title_of(track) + ' ' + track.value("artist"));
    });
    if (!rows.empty()) return rows;
    std::ranges::rotate(pieces, pieces.begin() + 1);
  }
  std::vector<Row> rows = find_by_condition(catalog, HasValue{"title", {std::string(words)}});
  std::ranges::sort(rows);
  return rows;
}

std::optional<Row> look_up(Catalog& catalog, const TrackLookup& lookup) {
  std::vector<Row> rows = find_candidates(catalog, lookup);
  rows.resize(std::min(rows.size(), max_namesakes));
  std::vector<std::tuple<bool, double, Row>> misfits;
  for (const Row row : rows) {
    const Track track = read_track(catalog, row);
    misfits.emplace_back(
        !lookup.album.empty() && name_key(track.value("album")) != name_key(lookup.album),
        lookup.duration_seconds > 0 ? std::abs(track.duration_seconds - lookup.duration_seconds)
                                    : 0,
        row);
  }
  return misfits.empty() ? std::nullopt : std::optional(std::get<Row>(std::ranges::min(misfits)));
}

}  // namespace akin
