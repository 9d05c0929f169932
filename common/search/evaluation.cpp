#include "common/search/evaluation.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <mutex>

#include "common/catalog/tracks.h"
#include "common/core/parallel.h"
#include "common/core/text.h"
#include "common/search/similar.h"

namespace akin {
namespace {

constexpr std::size_t paper_depth = 3;

/// Lower-case, and empty when unknown.
struct Labels {
  std::string genre;
  std::string artist;
};

using LabelsByRow = std::map<Row, Labels>;

LabelsByRow read_labels(Catalog& catalog) {
  LabelsByRow labels;
  for (const Row row : list_rows(catalog)) {
    const Track track = read_track(catalog, row);
    labels[row] = {ascii_lower(track.value("genre")), ascii_lower(track.value("artist"))};
  }
  return labels;
}

Mean genre_chance(const LabelsByRow& labels) {
  std::map<std::string, double> by_genre;
  std::map<std::string, double> by_artist;
  std::map<std::pair<std::string, std::string>, double> by_both;
  for (const auto& [row, track] : labels) {
    ++by_genre[track.genre];
    ++by_artist[track.artist];
    ++by_both[{track.genre, track.artist}];
  }
  Mean chance;
  for (const auto& [row, seed] : labels) {
    const bool known = !seed.artist.empty();
    const double others = labels.size() - (known ? by_artist[seed.artist] : 1);
    const double hits = by_genre[seed.genre] - (known ? by_both[{seed.genre, seed.artist}] : 1);
    if (!seed.genre.empty() && others > 0) chance.add(hits / others);
  }
  return chance;
}

void measure_hubness(const std::map<Row, std::size_t>& listings, Evaluation& evaluation) {
  const double tracks = listings.size();
  double mean = 0;
  for (const auto& [row, count] : listings) mean += count / tracks;
  double variance = 0;
  double third_moment = 0;
  for (const auto& [row, count] : listings) {
    variance += std::pow(count - mean, 2) / tracks;
    third_moment += std::pow(count - mean, 3) / tracks;
    evaluation.largest_hub = std::max(evaluation.largest_hub, count);
    if (count == 0) evaluation.never_listed += 1 / tracks;
  }
  if (variance > 1e-9) evaluation.hub_skewness = third_moment / std::pow(variance, 1.5);
}

struct Answers {
  std::vector<Match> all;
  std::vector<Match> by_other_artists;
};

Answers ask(View& view, Row row, const LabelsByRow& labels, std::size_t k, bool refine) {
  if (!has_row(view.catalog, row)) return {};  // Since removed.
  const Seed seed = track_seed(view, row);
  const std::string& artist = labels.at(row).artist;
  const auto is_known = [&](Row other) { return labels.contains(other); };
  const auto is_by_another = [&](Row other) {
    return is_known(other) && (artist.empty() || labels.at(other).artist != artist);
  };
  Answers answers{find_similar(view, seed, {std::max(k, paper_depth), refine, is_known})};
  if (!labels.at(row).genre.empty()) {
    answers.by_other_artists = find_similar(view, seed, {k, refine, is_by_another});
  }
  return answers;
}

}  // namespace

Evaluation evaluate(Searcher& searcher, std::size_t k, bool refine) {
  const LabelsByRow labels = searcher.read([](View& view) { return read_labels(view.catalog); });
  Evaluation evaluation{.tracks = labels.size(), .genre_chance = genre_chance(labels)};
  std::vector<Row> rows;
  std::map<Row, std::size_t> listings;
  std::map<std::string, std::size_t> tracks_by_artist;
  for (const auto& [row, track] : labels) {
    rows.push_back(row);
    listings[row] = 0;
    ++tracks_by_artist[track.artist];
  }

  std::mutex mutex;
  parallel_for(rows.size(), [&](std::size_t i) {
    const Answers answers =
        searcher.read([&](View& view) { return ask(view, rows[i], labels, k, refine); });
    const Labels& seed = labels.at(rows[i]);
    const auto in_genre = [&](const Match& m) { return labels.at(m.row).genre == seed.genre; };
    const auto top = [&](std::size_t count) {
      return std::span(answers.all).first(std::min(count, answers.all.size()));
    };

    const std::scoped_lock lock(mutex);
    for (const Match& match : top(k)) ++listings[match.row];
    if (const auto& others = answers.by_other_artists; !others.empty()) {
      evaluation.genre_precision.add(1.0 * std::ranges::count_if(others, in_genre) / others.size());
    }
    if (answers.all.empty()) return;
    if (!seed.genre.empty()) {
      evaluation.genre_in_top_three.add(std::ranges::any_of(top(paper_depth), in_genre) ? 1 : 0);
    }
    if (!seed.artist.empty() && tracks_by_artist.at(seed.artist) > 1) {
      evaluation.same_artist.add(labels.at(answers.all[0].row).artist == seed.artist ? 1 : 0);
    }
  });
  measure_hubness(listings, evaluation);
  return evaluation;
}

}  // namespace akin
