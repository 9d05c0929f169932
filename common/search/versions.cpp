#include "common/search/versions.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <limits>
#include <mutex>
#include <ranges>

#include "common/catalog/fingerprints.h"
#include "common/core/error.h"
#include "common/core/parallel.h"
#include "common/match/version.h"
#include "common/search/ranking.h"
#include "common/search/track_screen.h"
#include "common/snapshot/snapshot.h"

namespace akin {
namespace {

/// The vote is a weak guide among many tracks, so this share of them gets a look, within limits.
constexpr std::size_t voted_share = 12;
constexpr std::size_t min_voted = 60;
constexpr std::size_t max_voted = 8000;

/// Up to this many tracks, counting hits too would only cost short borrowings their place.
constexpr std::size_t max_tracks_counting_margins = 10'000;

/// Only so many get a rough alignment, chosen by their place in the vote and by their beat
/// sketches.
constexpr std::size_t max_screened = 100;

// Among unrelated tracks, each unit of prominence is about e to the fourth times rarer. Many
// versions have no more than chance gives, so a low prominence counts against none.
constexpr float log_odds_per_prominence = 4;
constexpr float telling_prominence = 0.8F;

// Fewer tracks would not repay a thread. A default `similar` leaves the other cores to other calls.
constexpr std::size_t candidates_per_thread = 8;
constexpr std::size_t matches_per_thread = 32;

/// In a catalogue of more tracks than this, `mark_versions` matches in full only the tracks that
/// pass the beat screen, and whose beats then correlate with this prominence.
constexpr std::size_t max_tracks_without_screen = 2000;
constexpr float promising_prominence = 1.3F;

/// The other way round seldom gives so much more evidence that it would lift the mean by this.
constexpr float reverse_margin = 1.5F;

/// Calls `judge(matcher, music, i)` for the track at each of `rows` that has a harmony, on up to
/// all cores. Each thread has a matcher of its own, from `make_matcher()`.
void judge_all(Catalog& catalog, std::span<const Row> rows, std::size_t per_thread,
               const auto& make_matcher, const auto& judge) {
  if (rows.empty()) return;
  std::mutex catalog_mutex;
  std::size_t next = 0;
  parallel_for(threads_for(rows.size(), per_thread), [&](std::size_t) {
    auto matcher = make_matcher();
    for (std::unique_lock lock(catalog_mutex); next < rows.size(); lock.lock()) {
      const std::size_t i = next++;
      const std::optional<Music> music = read_music(catalog, rows[i]);
      lock.unlock();
      if (music) judge(matcher, *music, i);
    }
  });
}

/// Checks tracks against one seed. Its arguments must outlive it.
class VersionSearch {
 public:
  VersionSearch(View& view, const Seed& seed)
      : view_(view),
        music_(seed.required_music()),
        queries_(version_queries(music_)),
        tracks_(count_tracks(view.catalog)) {}

  /// The tracks that the passage index puts forward: at least `count`, if it finds so many.
  std::vector<Match> candidates(const RowFilter& filter, std::size_t count) const;

  /// Each of `tracks`, with its score, finding and passages as a version of the seed.
  std::vector<Match> verify(const std::vector<Match>& tracks, std::size_t per_thread) const;

 private:
  /// Leaves the `count` of `voted` that are likeliest to be versions, the likeliest first.
  void keep_likeliest(std::vector<Candidate>& voted, std::size_t count) const;

  /// The first of `voted`, and those of the rest that a rough alignment favours: `count` in all.
  std::vector<Row> screen(const std::vector<Candidate>& voted, std::size_t count) const;

  View& view_;
  const Music& music_;
  PassageQueries queries_;
  std::size_t tracks_;
};

template <typename Item>
std::vector<Row> rows_of(const std::vector<Item>& items, Row Item::* row) {
  return items | std::views::transform(row) | std::ranges::to<std::vector>();
}

std::vector<Match> VersionSearch::verify(const std::vector<Match>& tracks,
                                         std::size_t per_thread) const {
  std::vector<Match> verified;
  for (const Match& track : tracks) verified.push_back({track.row});
  const auto make_matcher = [&] { return VersionMatcher(music_, queries_); };
  judge_all(view_.catalog, rows_of(tracks, &Match::row), per_thread, make_matcher,
            [&](VersionMatcher& matcher, const Music& music, std::size_t i) {
              const Match& track = tracks[i];
              VersionMatch found =
                  track.peak ? matcher.match(music, *track.peak) : matcher.match(music);
              // So that a pair has one verdict, whichever is the seed.
              if (found.evidence > possible_threshold(tracks_) - reverse_margin) {
                found = match_both_ways(music_, music, std::move(found));
              }
              verified[i] = {track.row, found.score, finding_on(found, tracks_),
                             std::move(found.passages)};
            });
  return verified;
}

std::vector<Row> VersionSearch::screen(const std::vector<Candidate>& voted,
                                       std::size_t count) const {
  std::vector<Row> rows = rows_of(voted, &Candidate::track);
  if (rows.size() <= count) return rows;
  const std::size_t unscreened = count * 2 / 3;
  const std::span rest = std::span(rows).subspan(unscreened);
  std::vector<std::pair<float, Row>> screened;
  for (const Row row : rest) screened.emplace_back(std::numeric_limits<float>::lowest(), row);
  const auto make_matcher = [&] { return RoughMatcher(music_); };
  judge_all(view_.catalog, rest, candidates_per_thread, make_matcher,
            [&](RoughMatcher& matcher, const Music& music, std::size_t i) {
              screened[i].first = matcher.evidence(music, voted[unscreened + i]);
            });
  std::ranges::stable_sort(screened, std::greater(), [](const auto& pair) { return pair.first; });
  for (std::size_t i = 0; i < rest.size(); ++i) rest[i] = screened[i].second;
  rows.resize(count);
  return rows;
}

void VersionSearch::keep_likeliest(std::vector<Candidate>& voted, std::size_t count) const {
  if (voted.size() <= count) return;
  const std::vector<float> prominences =
      sketched_prominences(view_, music_.harmony, rows_of(voted, &Candidate::track));
  std::vector<float> log_odds(voted.size());
  for (std::size_t place = 0; place < voted.size(); ++place) {
    log_odds[place] = log_odds_per_prominence * std::max(prominences[place], telling_prominence) -
                      std::log1p(place);
  }
  std::ranges::stable_sort(std::views::zip(log_odds, voted), std::greater(),
                           [](const auto& pair) { return std::get<0>(pair); });
  voted.resize(count);
}

std::vector<Match> VersionSearch::candidates(const RowFilter& filter, std::size_t count) const {
  std::vector<Candidate> voted = vote(
      queries_, view_.snapshot.nearest_passages(view_.catalog, queries_, filter, Sought::versions),
      std::max(count, std::clamp(tracks_ / voted_share, min_voted, max_voted)),
      tracks_ > max_tracks_counting_margins ? Counting::margins_and_hits : Counting::margins);
  keep_likeliest(voted, std::max(count, max_screened));
  std::vector<Match> tracks;
  for (const Row row : screen(voted, count)) tracks.push_back({row});
  return tracks;
}

/// One file may be two tracks, as when it has been both uploaded and indexed.
std::vector<Row> rows_of_same_file(Catalog& catalog, const Seed& seed) {
  std::vector<Row> rows = find_by_audio(catalog, seed.track.audio_hash);
  std::erase_if(rows, [&](Row row) {
    return row != seed.track.row &&
           (seed.track.path.empty() || read_track(catalog, row).path != seed.track.path);
  });
  return rows;
}

/// Leaves the matches whose beats suggest the seed's music.
void keep_promising(View& view, const Harmony& seed, std::vector<Match*>& matches) {
  std::vector<Row> rows;
  for (const Match* match : matches) {
    if (!match->was_screened) rows.push_back(match->row);
  }
  if (!rows.empty()) rows = screen_by_beats(view, seed, rows);
  std::erase_if(matches, [&](const Match* match) {
    return match->peak ? match->peak->prominence < promising_prominence
                       : !std::ranges::contains(rows, match->row);
  });
}

}  // namespace

std::vector<Match> find_versions(View& view, const Seed& seed, const VersionOptions& options) {
  if (!view.snapshot.has_passage_index()) {
    throw Error(Error::Kind::conflict,
                "versions are found through the passage index, which this catalogue does without: "
                "`akin refit --passage-index on` builds it");
  }
  RowFilter filter = without_seed_groups(view, {&seed, 1}, options.variety, options.filter);
  filter.exclude(rows_of_same_file(view.catalog, seed));

  const VersionSearch search(view, seed);
  std::vector<Match> matches = search.verify(
      search.candidates(filter, std::max(version_depth, options.count)), candidates_per_thread);
  filter.exclude(rows_of(matches, &Match::row));
  std::ranges::stable_sort(matches, std::greater(), &Match::score);

  Variety variety(view, options.variety, Kin::copies);
  std::vector<Match> answer;
  for (Match& match : matches) {
    if (answer.size() < options.count && variety.admit(match.row))
      answer.push_back(std::move(match));
  }

  // When too few tracks win a vote, those that sound alike make up the number.
  Ranking by_sound(view, seed, filter, {});
  std::vector<Match> others;
  while (seed.point && answer.size() + others.size() < options.count) {
    std::optional<Match> next = by_sound.next_admitted(variety);
    if (!next) break;
    others.push_back(std::move(*next));
  }
  answer.append_range(search.verify(others, candidates_per_thread));
  std::ranges::stable_sort(answer, std::greater(), &Match::score);
  return answer;
}

void mark_versions(View& view, std::span<const Seed> seeds, std::span<Match> matches) {
  const bool is_large = count_tracks(view.catalog) > max_tracks_without_screen;
  std::vector<std::vector<Match*>> by_seed(seeds.size());
  for (Match& match : matches) by_seed[match.seed].push_back(&match);
  for (auto [seed, own] : std::views::zip(seeds, by_seed)) {
    if (!seed.music) continue;
    if (is_large) keep_promising(view, seed.music->harmony, own);
    if (own.empty()) continue;
    std::vector<Match> tracks;
    for (const Match* match : own) tracks.push_back(*match);
    std::vector<Match> verified = VersionSearch(view, seed).verify(tracks, matches_per_thread);
    for (auto [match, found] : std::views::zip(own, verified)) {
      match->finding = found.finding;
      if (match->is_version()) match->passages = std::move(found.passages);
    }
  }
}

}  // namespace akin
