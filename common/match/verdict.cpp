#include "common/match/verdict.h"

#include "common/match/version.h"

namespace akin {
namespace {

constexpr double most_of_a_track = 0.5;

Verdict verdict_on(const VersionMatch& match, std::size_t tracks_searched) {
  if (match.evidence <= possible_threshold(tracks_searched) || match.passages.empty())
    return Verdict::nothing_found;
  if (match.evidence <= version_threshold(tracks_searched) || match.only_a_loop)
    return Verdict::possibly_related;
  return match.matched_share >= most_of_a_track ? Verdict::same_music : Verdict::shared_passage;
}

}  // namespace

Finding finding_on(const VersionMatch& match, std::size_t tracks_searched) {
  return {verdict_on(match, tracks_searched), chance_of(match.evidence, tracks_searched)};
}

}  // namespace akin
