#include "common/search/versions.h"

#include <algorithm>
#include <functional>
#include <map>
#include <mutex>

#include "common/catalog/fingerprints.h"
#include "common/core/error.h"
#include "common/core/parallel.h"
#include "common/match/version.h"
#include "common/search/ranking.h"
#include "common/search/snapshot.h"

namespace akin {
namespace {

/// The vote is a weak guide among many tracks, so this share of them is screened, up to a limit.
constexpr std::size_t screened_share = 50;
constexpr std::size_t max_screened = 2000;

/// Fewer would not repay a thread.
constexpr std::size_t candidates_per_thread = 8;

Match to_match(Row row, VersionMatch found, std::size_t tracks) {
  return {row, found.score, is_version(found, tracks), std::move(found.passages)};
}

Match verify(View& view, VersionMatcher& matcher, const Match& match) {
  const Harmony harmony = read_harmony(view.catalog, match.row);
  return to_match(match.row,
                  match.peak ? matcher.match(harmony, *match.peak) : matcher.match(harmony),
                  count_tracks(view.catalog));
}

/// Returns `judge(matcher, harmony, candidate)` for each of `candidates`, worked out on all cores.
template <typename Verdict, typename Judge>
std::vector<Verdict> judge_all(View& view, const Seed& seed, std::span<const Candidate> candidates,
                               const Judge& judge) {
  std::vector<Verdict> verdicts(candidates.size());
  std::mutex catalog_mutex;
  std::size_t next = 0;
  parallel_for(std::min(available_cores(), candidates.size() / candidates_per_thread + 1),
               [&](auto) {
                 VersionMatcher matcher(seed.harmony);
                 for (std::unique_lock lock(catalog_mutex); next < candidates.size(); lock.lock()) {
                   const std::size_t i = next++;
                   const Harmony harmony = read_harmony(view.catalog, candidates[i].track);
                   lock.unlock();
                   verdicts[i] = judge(matcher, harmony, candidates[i]);
                 }
               });
  return verdicts;
}

/// About `count` of `candidates`: the first few, and those of the rest that a rough look favours.
std::vector<Candidate> screen(View& view, const Seed& seed, std::vector<Candidate> candidates,
                              std::size_t count) {
  if (candidates.size() <= count) return candidates;
  const std::span rest = std::span(candidates).subspan(count / 2);
  const std::vector<float> evidence =
      judge_all<float>(view, seed, rest, std::mem_fn(&VersionMatcher::screen));
  for (std::size_t i = 0; i < rest.size(); ++i) rest[i].votes = evidence[i];
  std::ranges::stable_sort(rest, std::greater(), &Candidate::votes);
  candidates.resize(std::min(candidates.size(), count / 2 + count));
  return candidates;
}

/// The tracks that the passage index puts forward, verified: at least `count`, if it finds so many.
std::vector<Match> verify_candidates(View& view, const Seed& seed, const RowFilter& filter,
                                     std::size_t count) {
  const std::size_t tracks = count_tracks(view.catalog);
  const PassageQueries queries = version_queries(seed.harmony);
  const std::vector<Candidate> voted =
      vote(queries, view.snapshot.nearest_passages(view.catalog, queries, filter, Sought::versions),
           std::max(count, std::min(tracks / screened_share, max_screened)));
  return judge_all<Match>(
      view, seed, screen(view, seed, voted, count),
      [&](VersionMatcher& matcher, const Harmony& harmony, const Candidate& candidate) {
        return to_match(candidate.track, matcher.match(harmony), tracks);
      });
}

}  // namespace

std::vector<Match> find_versions(View& view, const Seed& seed, const VersionOptions& options) {
  if (!view.snapshot.has_passage_index()) {
    throw Error(Error::Kind::conflict,
                "versions are found through the passage index, which this catalogue does without: "
                "`akin refit --passage-index on` builds it");
  }
  RowFilter filter = without_relatives(view, {&seed, 1}, options.variety, options.filter);
  filter.exclude(find_by_audio(view.catalog, seed.track.audio_hash));

  std::vector<Match> matches =
      verify_candidates(view, seed, filter, std::max(version_depth, options.count));
  std::vector<Row> verified;
  std::ranges::transform(matches, std::back_inserter(verified), &Match::row);
  std::ranges::stable_sort(matches, std::greater(), &Match::score);

  Variety variety(view, options.variety);
  std::vector<Match> answer;
  for (Match& match : matches) {
    if (answer.size() < options.count && variety.admit(match.row))
      answer.push_back(std::move(match));
  }

  // When too few tracks win a vote, those that sound alike make up the number.
  filter.exclude(verified);
  Ranking by_sound(view, seed, filter, {});
  VersionMatcher matcher(seed.harmony);
  while (answer.size() < options.count) {
    const std::optional<Match> next = by_sound.next_admitted(variety);
    if (!next) break;
    answer.push_back(verify(view, matcher, *next));
  }
  std::ranges::stable_sort(answer, std::greater(), &Match::score);
  return answer;
}

void mark_versions(View& view, std::span<const Seed> seeds, std::span<Match> matches) {
  std::map<std::size_t, VersionMatcher> matchers;
  for (Match& match : matches) {
    VersionMatcher& matcher =
        matchers.try_emplace(match.seed, seeds[match.seed].harmony).first->second;
    Match verdict = verify(view, matcher, match);
    match.is_version = verdict.is_version;
    if (match.is_version && match.passages.empty()) match.passages = std::move(verdict.passages);
  }
}

}  // namespace akin
