#include "common/search/evaluation.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <mutex>
#include <random>
#include <set>

#include "common/catalog/credits.h"
#include "common/catalog/filter_values.h"
#include "common/catalog/learning.h"
#include "common/catalog/tracks.h"
#include "common/core/folding.h"
#include "common/core/parallel.h"
#include "common/match/vote.h"
#include "common/search/similar.h"
#include "common/search/versions.h"
#include "common/snapshot/snapshot.h"

namespace akin {
namespace {

constexpr std::size_t paper_depth = 3;

using Values = std::vector<std::string>;

bool overlap(const Values& a, const Values& b) {
  return std::ranges::find_first_of(a, b) != a.end();
}

/// In the form that is compared, and empty when unknown.
struct Labels {
  Values genres;
  std::string artist;
  std::string work;
  bool trained = false;
};

using LabelsByRow = std::map<Row, Labels>;

LabelsByRow read_labels(Catalog& catalog) {
  LabelsByRow labels;
  for (const Row row : list_rows(catalog)) {
    const Track track = read_track(catalog, row);
    labels[row] = {filter_keys("genre", track.value("genre")), name_key(main_artist_of(track)),
                   folded(track.value("work"))};
  }
  for (const Row row : list_trained_rows(catalog)) labels.at(row).trained = true;
  return labels;
}

/// How many tracks have each set of genres.
using GenreCounts = std::map<Values, double>;

double count_sharing(const GenreCounts& counts, const Values& genres) {
  double sharing = 0;
  for (const auto& [others, count] : counts) sharing += overlap(genres, others) ? count : 0;
  return sharing;
}

Mean genre_chance(const LabelsByRow& labels) {
  GenreCounts all;
  std::map<std::string, double> by_artist;
  std::map<std::string, GenreCounts> by_both;
  for (const auto& [row, track] : labels) {
    ++all[track.genres];
    ++by_artist[track.artist];
    ++by_both[track.artist][track.genres];
  }
  GenreCounts sharing;
  for (const auto& [genres, count] : all) sharing[genres] = count_sharing(all, genres);
  Mean chance;
  for (const auto& [row, seed] : labels) {
    const bool known = !seed.artist.empty();
    const double others = labels.size() - (known ? by_artist[seed.artist] : 1);
    const double own = known ? count_sharing(by_both[seed.artist], seed.genres) : 1;
    if (!seed.genres.empty() && others > 0) chance.add((sharing[seed.genres] - own) / others);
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
  std::vector<Match> versions;
};

Answers ask(View& view, Row row, const Labels& labels, SimilarOptions options) {
  if (!has_row(view.catalog, row)) return {};  // Since removed.
  const std::array seeds = {track_seed(view, row)};
  Answers answers;
  if (!labels.work.empty() && view.snapshot.has_passage_index() && seeds[0].music) {
    answers.versions = find_versions(view, seeds[0], {version_depth, options.filter});
  }
  if (!seeds[0].point) return answers;
  if (!labels.genres.empty()) {
    SimilarOptions others = options;
    others.variety.exclude_seed_artist = true;
    answers.by_other_artists = find_similar(view, seeds, others);
  }
  options.count = std::max(options.count, paper_depth);
  answers.all = find_similar(view, seeds, options);
  return answers;
}

void judge_versions(const LabelsByRow& labels, const std::string& work, bool has_versions,
                    std::span<const Match> matches, Evaluation& evaluation) {
  const auto is_right = [&](const Match& match) { return labels.at(match.row).work == work; };
  for (const Match& match : matches) {
    if (match.is_version()) ++(is_right(match) ? evaluation.true_flags : evaluation.false_flags);
  }
  if (!has_versions) return;
  const auto found = std::ranges::find_if(matches, is_right);
  const double reciprocal_rank = found == matches.end() ? 0 : 1.0 / (found - matches.begin() + 1);
  evaluation.version_first.add(reciprocal_rank == 1 ? 1 : 0);
  evaluation.version_reciprocal_rank.add(reciprocal_rank);
}

}  // namespace

Evaluation evaluate(Searcher& searcher, std::size_t k, bool refine, std::size_t max_seeds) {
  const LabelsByRow labels = searcher.read([](View& view) { return read_labels(view.catalog); });
  Evaluation evaluation{.tracks = labels.size(), .genre_chance = genre_chance(labels)};
  evaluation.learned_from = searcher.read_catalog(read_learned_sources);
  std::set<std::string> trained_artists;
  std::vector<Row> rows;
  std::map<Row, std::size_t> listings;
  std::map<std::string, std::size_t> tracks_by_artist;
  std::map<std::string, std::size_t> tracks_by_work;
  for (const auto& [row, track] : labels) {
    rows.push_back(row);
    listings[row] = 0;
    ++tracks_by_artist[track.artist];
    ++tracks_by_work[track.work];
    if (track.trained) ++evaluation.trained_tracks;
    if (track.trained && !track.artist.empty()) trained_artists.insert(track.artist);
  }

  SimilarOptions options{k, refine};
  options.filter.restrict_to(std::make_shared<RowSet>(rows));  // Not those added meanwhile.
  std::vector<Row> seeds;
  std::ranges::sample(rows, std::back_inserter(seeds), std::min(max_seeds, rows.size()),
                      std::mt19937());
  std::mutex mutex;
  parallel_for(seeds.size(), [&](std::size_t i) {
    const Labels& seed = labels.at(seeds[i]);
    const Answers answers =
        searcher.read([&](View& view) { return ask(view, seeds[i], seed, options); });
    const auto in_genre = [&](const Match& m) {
      return overlap(labels.at(m.row).genres, seed.genres);
    };
    const auto top = [&](std::size_t count) {
      return std::span(answers.all).first(std::min(count, answers.all.size()));
    };

    const std::scoped_lock lock(mutex);
    for (const Match& match : top(k)) ++listings[match.row];
    if (const auto& others = answers.by_other_artists; !others.empty()) {
      const double precision = 1.0 * std::ranges::count_if(others, in_genre) / others.size();
      evaluation.genre_precision.add(precision);
      if (!seed.trained && !trained_artists.contains(seed.artist)) {
        evaluation.untrained_genre_precision.add(precision);
      }
    }
    if (!seed.work.empty()) {
      judge_versions(labels, seed.work, tracks_by_work.at(seed.work) > 1, answers.versions,
                     evaluation);
    }
    if (answers.all.empty()) return;
    if (!seed.genres.empty()) {
      evaluation.genre_in_top_three.add(std::ranges::any_of(top(paper_depth), in_genre) ? 1 : 0);
    }
    if (!seed.artist.empty() && tracks_by_artist.at(seed.artist) > 1) {
      evaluation.same_artist.add(labels.at(answers.all[0].row).artist == seed.artist ? 1 : 0);
    }
  });
  evaluation.has_hubness = seeds.size() == rows.size();
  if (evaluation.has_hubness) measure_hubness(listings, evaluation);
  return evaluation;
}

}  // namespace akin
