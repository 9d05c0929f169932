#include "common/search/versions.h"

#include <algorithm>
#include <map>

#include "common/catalog/fingerprints.h"
#include "common/match/version.h"
#include "common/search/ranking.h"
#include "common/search/snapshot.h"

namespace akin {
namespace {

Match verify(View& view, VersionMatcher& matcher, Row row) {
  VersionMatch found = matcher.match(read_harmony(view.catalog, row));
  return {row, found.score, is_version(found, count_tracks(view.catalog)),
          std::move(found.passages)};
}

}  // namespace

std::vector<Match> find_versions(View& view, const Seed& seed, const VersionOptions& options) {
  RowFilter filter = without_relatives(view, {&seed, 1}, options.variety, options.filter);
  filter.exclude(find_by_audio(view.catalog, seed.track.audio_hash));

  VersionMatcher matcher(seed.harmony);
  const PassageQueries& queries = matcher.queries();
  std::vector<Match> matches;
  std::vector<Row> verified;
  for (const Candidate& candidate :
       vote(queries, view.snapshot.nearest_passages(view.catalog, queries, filter),
            std::max(version_depth, options.count))) {
    matches.push_back(verify(view, matcher, verified.emplace_back(candidate.track)));
  }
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
  while (answer.size() < options.count) {
    const std::optional<Match> next = by_sound.next_admitted(variety);
    if (!next) break;
    answer.push_back(verify(view, matcher, next->row));
  }
  std::ranges::stable_sort(answer, std::greater(), &Match::score);
  return answer;
}

void mark_versions(View& view, std::span<const Seed> seeds, std::span<Match> matches) {
  std::map<std::size_t, VersionMatcher> matchers;
  for (Match& match : matches) {
    VersionMatcher& matcher =
        matchers.try_emplace(match.seed, seeds[match.seed].harmony).first->second;
    Match verdict = verify(view, matcher, match.row);
    match.is_version = verdict.is_version;
    if (match.is_version && match.passages.empty()) match.passages = std::move(verdict.passages);
  }
}

}  // namespace akin
