#include "common/search/versions.h"

#include <algorithm>
#include <functional>
#include <limits>
#include <mutex>
#include <ranges>

#include "common/catalog/fingerprints.h"
#include "common/core/error.h"
#include "common/core/parallel.h"
#include "common/match/version.h"
#include "common/search/ranking.h"
#include "common/snapshot/snapshot.h"

namespace akin {
namespace {

/// The vote is a weak guide among many tracks, so this share of them is screened, up to a limit.
constexpr std::size_t screened_share = 50;
constexpr std::size_t max_screened = 2000;

// Fewer tracks would not repay a thread. A default `similar` leaves the other cores to other calls.
constexpr std::size_t candidates_per_thread = 8;
constexpr std::size_t matches_per_thread = 32;

/// Calls `judge(matcher, harmony, i)` for the track at each of `rows` that has a harmony, on up to
/// all cores.
void judge_all(View& view, const Seed& seed, std::span<const Row> rows, std::size_t per_thread,
               const std::function<void(VersionMatcher&, const Harmony&, std::size_t)>& judge) {
  if (rows.empty()) return;
  std::mutex catalog_mutex;
  std::size_t next = 0;
  parallel_for(std::min(available_cores(), rows.size() / per_thread + 1), [&](std::size_t) {
    VersionMatcher matcher(seed.required_harmony());
    for (std::unique_lock lock(catalog_mutex); next < rows.size(); lock.lock()) {
      const std::size_t i = next++;
      const std::optional<Harmony> harmony = read_harmony(view.catalog, rows[i]);
      lock.unlock();
      if (harmony) judge(matcher, *harmony, i);
    }
  });
}

template <typename Item>
std::vector<Row> rows_of(const std::vector<Item>& items, Row Item::* row) {
  return items | std::views::transform(row) | std::ranges::to<std::vector>();
}

/// Each of `tracks`, with its score, verdict and passages as a version of `seed`.
std::vector<Match> verify(View& view, const Seed& seed, const std::vector<Match>& tracks,
                          std::size_t per_thread) {
  const std::size_t searched = count_tracks(view.catalog);
  std::vector<Match> verified;
  for (const Match& track : tracks) verified.push_back({track.row});
  judge_all(view, seed, rows_of(tracks, &Match::row), per_thread,
            [&](VersionMatcher& matcher, const Harmony& harmony, std::size_t i) {
              const Match& track = tracks[i];
              VersionMatch found =
                  track.peak ? matcher.match(harmony, *track.peak) : matcher.match(harmony);
              verified[i] = {track.row, found.score, is_version(found, searched),
                             std::move(found.passages)};
            });
  return verified;
}

/// The first `count / 2` of `voted`, and the `count` of the rest that a rough look favours.
std::vector<Row> screen(View& view, const Seed& seed, const std::vector<Candidate>& voted,
                        std::size_t count) {
  std::vector<Row> rows = rows_of(voted, &Candidate::track);
  if (rows.size() <= count) return rows;
  const std::span rest = std::span(rows).subspan(count / 2);
  std::vector<std::pair<float, Row>> screened;
  for (const Row row : rest) screened.emplace_back(std::numeric_limits<float>::lowest(), row);
  judge_all(view, seed, rest, candidates_per_thread,
            [&](VersionMatcher& matcher, const Harmony& harmony, std::size_t i) {
              screened[i].first = matcher.screen(harmony, voted[count / 2 + i]);
            });
  std::ranges::stable_sort(screened, std::greater(), [](const auto& pair) { return pair.first; });
  for (std::size_t i = 0; i < rest.size(); ++i) rest[i] = screened[i].second;
  rows.resize(std::min(rows.size(), count / 2 + count));
  return rows;
}

/// The tracks that the passage index puts forward: at least `count`, if it finds so many.
std::vector<Match> candidates_for(View& view, const Seed& seed, const RowFilter& filter,
                                  std::size_t count) {
  const PassageQueries queries = version_queries(seed.required_harmony());
  const std::vector<Candidate> voted =
      vote(queries, view.snapshot.nearest_passages(view.catalog, queries, filter, Sought::versions),
           std::max(count, std::min(count_tracks(view.catalog) / screened_share, max_screened)));
  std::vector<Match> tracks;
  for (const Row row : screen(view, seed, voted, count)) tracks.push_back({row});
  return tracks;
}

/// One file may be two tracks, as when it has been both uploaded and indexed.
std::vector<Row> rows_of_itself(Catalog& catalog, const Seed& seed) {
  std::vector<Row> rows = find_by_audio(catalog, seed.track.audio_hash);
  std::erase_if(rows, [&](Row row) {
    return row != seed.track.row &&
           (seed.track.path.empty() || read_track(catalog, row).path != seed.track.path);
  });
  return rows;
}

}  // namespace

std::vector<Match> find_versions(View& view, const Seed& seed, const VersionOptions& options) {
  if (!view.snapshot.has_passage_index()) {
    throw Error(Error::Kind::conflict,
                "versions are found through the passage index, which this catalogue does without: "
                "`akin refit --passage-index on` builds it");
  }
  RowFilter filter = without_relatives(view, {&seed, 1}, options.variety, options.filter);
  filter.exclude(rows_of_itself(view.catalog, seed));

  std::vector<Match> matches =
      verify(view, seed, candidates_for(view, seed, filter, std::max(version_depth, options.count)),
             candidates_per_thread);
  filter.exclude(rows_of(matches, &Match::row));
  std::ranges::stable_sort(matches, std::greater(), &Match::score);

  Variety variety(view, options.variety);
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
  answer.append_range(verify(view, seed, others, candidates_per_thread));
  std::ranges::stable_sort(answer, std::greater(), &Match::score);
  return answer;
}

void mark_versions(View& view, std::span<const Seed> seeds, std::span<Match> matches) {
  std::vector<std::vector<Match>> by_seed(seeds.size());
  for (const Match& match : matches) by_seed[match.seed].push_back(match);
  for (std::size_t seed = 0; seed < seeds.size(); ++seed) {
    if (!seeds[seed].harmony) continue;
    by_seed[seed] = verify(view, seeds[seed], by_seed[seed], matches_per_thread);
  }
  std::vector<std::size_t> used(seeds.size());
  for (Match& match : matches) {
    Match& verdict = by_seed[match.seed][used[match.seed]++];
    match.is_version = verdict.is_version;
    if (match.is_version) match.passages = std::move(verdict.passages);
  }
}

}  // namespace akin
