#include "common/learn/styles.h"

#include <algorithm>
#include <format>
#include <map>
#include <numeric>
#include <set>

#include "common/catalog/credits.h"
#include "common/catalog/filter_values.h"
#include "common/core/error.h"
#include "common/core/folding.h"
#include "common/core/hash.h"
#include "common/learn/classifier.h"
#include "common/learn/folds.h"
#include "common/learn/labelled_sample.h"
#include "common/snapshot/embedding.h"

namespace akin {
namespace {

constexpr std::size_t fold_count = 5;

/// So that every fold has a song of every style.
constexpr std::size_t min_style_songs = fold_count;

/// A larger matrix cannot be read.
constexpr std::size_t max_styles = 32;

// Time goes with songs times styles. These keep it to some seconds.
constexpr std::size_t max_songs = 12'000;
constexpr std::size_t max_songs_times_styles = 64'000;

/// Later components add time and no accuracy.
constexpr std::size_t max_sound_columns = 128;

struct Style {
  std::string name;
  std::vector<std::size_t> songs;
};

/// By `filter_key`.
std::map<std::string, Style> group_by_style(std::span<const StyledSong> songs,
                                            const std::string& column) {
  std::map<std::string, Style> styles;
  for (std::size_t song = 0; song < songs.size(); ++song) {
    const std::vector<std::string> values = split_values(column, songs[song].style);
    if (values.empty()) continue;
    styles.try_emplace(filter_key(column, values[0]), Style{values[0]})
        .first->second.songs.push_back(song);
  }
  return styles;
}

/// Keeps the commonest styles that have enough songs, and as many of each one's as time allows.
void thin_out(std::map<std::string, Style>& styles) {
  std::vector<std::pair<std::size_t, std::string>> by_size;
  for (const auto& [key, style] : styles) by_size.emplace_back(style.songs.size(), key);
  std::ranges::sort(by_size, std::greater());
  std::size_t total = 0;
  for (std::size_t rank = 0; rank < by_size.size(); ++rank) {
    const auto& [size, key] = by_size[rank];
    if (rank < max_styles && size >= min_style_songs) {
      total += size;
    } else {
      styles.erase(key);
    }
  }
  for (auto& [key, style] : styles) {
    const std::size_t allowed = std::min(total, max_songs_times_styles / styles.size());
    style.songs.resize(std::max(style.songs.size() * allowed / total, min_style_songs));
  }
}

bool any_style_has_two_artists(const Classified& songs) {
  std::set<std::pair<std::size_t, std::size_t>> pairs;
  for (std::size_t song = 0; song < songs.styles.size(); ++song) {
    pairs.emplace(songs.styles[song], songs.artists[song]);
  }
  return pairs.size() > songs.style_count;
}

Table<double> confusion_of(const Classified& songs, std::span<const std::size_t> groups,
                           const StyleOptions& options) {
  const std::vector<std::size_t> answers =
      cross_classify(songs, assign_folds(groups, songs.styles, fold_count), options.on_step);
  Table<double> confusion(songs.style_count, songs.style_count);
  for (std::size_t song = 0; song < answers.size(); ++song) {
    ++confusion(songs.styles[song], answers[song]);
  }
  return confusion;
}

double right_answers(const Table<double>& confusion) {
  double right = 0;
  for (std::size_t style = 0; style < confusion.rows(); ++style) right += confusion(style, style);
  return right;
}

enum class Medium { sound, lyrics };

/// `songs` are in random order, and `features_of` is given the positions of those that are chosen.
StyleConfusion classify(
    std::span<const StyledSong> songs, Medium medium, const StyleOptions& options,
    const std::function<FeatureTable(std::span<const std::size_t>)>& features_of) {
  std::map<std::string, Style> styles = group_by_style(songs, options.column);
  const std::size_t styles_found = styles.size();
  thin_out(styles);
  if (styles.size() < 2) {
    throw Error(Error::Kind::conflict,
                std::format("relating styles needs at least 2 values of '{:.80}' with {} songs{} "
                            "each, but {} have so many: index more tracks that have one",
                            options.column, min_style_songs,
                            medium == Medium::lyrics ? " that have lyrics" : "", styles.size()));
  }

  StyleConfusion result{.styles_left_out = styles_found - styles.size()};
  std::map<std::size_t, std::size_t> style_by_song;
  std::size_t commonest = 0;
  for (const auto& [key, style] : styles) {
    for (const std::size_t song : style.songs) style_by_song[song] = result.styles.size();
    result.styles.push_back(style.name);
    commonest = std::max(commonest, style.songs.size());
  }
  Classified classified{.features_are_terms = medium == Medium::lyrics,
                        .style_count = styles.size()};
  std::vector<std::size_t> chosen;
  Numbering artists;
  bool has_artists = false;
  for (const auto& [song, style] : style_by_song) {
    chosen.push_back(song);
    classified.styles.push_back(style);
    classified.artists.push_back(artists.number_of(
        name_key(main_artist_of({.metadata = {{"artist", songs[song].artist}}}))));
    has_artists |= !songs[song].artist.empty();
  }
  classified.features = features_of(chosen);

  std::vector<std::size_t> each_alone(chosen.size());
  std::iota(each_alone.begin(), each_alone.end(), 0);
  result.songs = chosen.size();
  result.chance = 1.0 * commonest / result.songs;
  result.confusion = confusion_of(classified, each_alone, options);
  result.accuracy = right_answers(result.confusion) / result.songs;
  if (has_artists && any_style_has_two_artists(classified)) {
    result.accuracy_by_artist =
        right_answers(confusion_of(classified, classified.artists, options)) / result.songs;
  }
  return result;
}

std::vector<StyledSong> read_songs(Catalog& catalog, std::span<const Row> rows,
                                   const std::string& column) {
  std::vector<StyledSong> songs;
  for (const Row row : rows) {
    const Track track = read_track(catalog, row);
    songs.push_back({track.value(column), main_artist_of(track), track.value("lyrics")});
  }
  return songs;
}

}  // namespace

Table<double> style_similarity(const Table<double>& confusion) {
  const double mistakes =
      std::reduce(confusion.values().begin(), confusion.values().end()) - right_answers(confusion);
  Table<double> similarity(confusion.rows(), confusion.rows());
  for (std::size_t i = 0; i < confusion.rows(); ++i) {
    for (std::size_t j = 0; j < confusion.rows(); ++j) {
      similarity(i, j) = i == j ? 1 : (confusion(i, j) + confusion(j, i)) / std::max(mistakes, 1.0);
    }
  }
  return similarity;
}

StyleConfusion classify_by_lyrics(std::vector<StyledSong> songs, const StyleOptions& options) {
  // A hash is as good as a shuffle, and brings together the same lyrics, which count once.
  std::map<std::uint64_t, StyledSong> by_hash;
  for (StyledSong& song : songs) {
    if (song.style.empty() || song.lyrics.empty()) continue;
    const std::uint64_t hash = hash_bytes(std::as_bytes(std::span(song.lyrics)));
    by_hash.try_emplace(hash, std::move(song));
  }
  songs.clear();
  for (auto& [hash, song] : by_hash) {
    if (songs.size() < max_songs) songs.push_back(std::move(song));
  }
  return classify(songs, Medium::lyrics, options, [&](std::span<const std::size_t> chosen) {
    std::vector<std::string_view> lyrics;
    for (const std::size_t song : chosen) lyrics.emplace_back(songs[song].lyrics);
    return terms_of(lyrics);
  });
}

StyleConfusion classify_by_lyrics(Catalog& catalog, const StyleOptions& options) {
  const std::vector<Row> rows = labelled_sample(catalog, options.column, "lyrics", max_songs);
  return classify_by_lyrics(read_songs(catalog, rows, options.column), options);
}

StyleConfusion classify_by_sound(Catalog& catalog, const Model& model,
                                 const StyleOptions& options) {
  const std::vector<Row> rows = labelled_sample(catalog, options.column, "", max_songs);
  const auto features_of = [&](std::span<const std::size_t> chosen) {
    std::vector<Row> chosen_rows;
    for (const std::size_t song : chosen) chosen_rows.push_back(rows[song]);
    const Matrix vectors = embed_tracks(catalog, model.without_emphasis(), chosen_rows).vectors;
    FeatureTable table{std::vector<SparseVector>(chosen.size()),
                       std::min(vectors.columns(), max_sound_columns)};
    for (std::size_t song = 0; song < chosen.size(); ++song) {
      for (std::uint32_t column = 0; column < table.columns; ++column) {
        table.songs[song].push_back({column, vectors(song, column)});
      }
    }
    return table;
  };
  return classify(read_songs(catalog, rows, options.column), Medium::sound, options, features_of);
}

}  // namespace akin
