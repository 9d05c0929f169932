#include "common/search/similar_groups.h"

#include <algorithm>
#include <set>

#include "common/core/folding.h"
#include "common/search/groups.h"
#include "common/snapshot/snapshot.h"

namespace akin {
namespace {

/// A group's nearest track says only roughly how near the group is, so this many more are scored.
constexpr std::size_t spare_groups = 30;

/// Enough to get past a few large artists, or tracks with no tags, and no more.
constexpr std::size_t max_tracks_read = 20'000;

struct FoundGroup {
  Match match;
  std::vector<Cluster> clusters;
};

/// Gathers the groups that tracks belong to, each once.
class GroupList {
 public:
  GroupList(View& view, const RowFilter& filter, Grouping grouping)
      : view_(view), filter_(filter), grouping_(grouping) {}

  /// Keeps the groups of `track` from being listed.
  void pass_over(const Track& track) {
    for (const std::string& artist : artists_of(track)) seen_artists_.insert(name_key(artist));
    if (grouping_ == Grouping::album) seen_rows_.insert_range(list_album_of(view_.catalog, track));
  }

  void add_groups_of(const Match& match) {
    if (seen_rows_.contains(match.row)) return;
    const Track track = read_track(view_.catalog, match.row);
    if (grouping_ == Grouping::album) {
      const std::vector<Row> rows = list_album_of(view_.catalog, track);
      seen_rows_.insert_range(rows);
      return add(match, {std::string(without_disc(track.value("album"))), album_artist_of(track)},
                 rows);
    }
    for (const std::string& artist : artists_of(track)) {
      if (!seen_artists_.insert(name_key(artist)).second) continue;
      add(match, {artist}, list_meeting(view_.catalog, HasValue{"artist", {artist}}));
    }
  }

  std::vector<FoundGroup> candidates;

 private:
  void add(const Match& nearest, Match::Group group, std::vector<Row> rows) {
    group.tracks = rows.size();
    std::erase_if(rows, std::not_fn(std::cref(filter_)));
    if (!rows.empty())
      candidates.push_back(
          {{.row = nearest.row, .group = std::move(group)}, find_clusters(view_, rows)});
  }

  View& view_;
  const RowFilter& filter_;
  Grouping grouping_;
  std::set<std::string> seen_artists_;
  std::set<Row> seen_rows_;
};

std::vector<FoundGroup> find_candidates(View& view, std::span<const Seed> seeds,
                                        SimilarOptions options, Grouping grouping) {
  GroupList groups(view, options.filter, grouping);
  for (const Seed& seed : seeds) groups.pass_over(seed.track);
  options.refine = false;
  options.min_score = 0;
  SimilarTracks tracks(view, seeds, options);
  Variety variety(view, options.variety);
  const std::size_t wanted = options.offset + options.count + spare_groups;
  for (std::size_t read = 0; read < max_tracks_read && groups.candidates.size() < wanted; ++read) {
    const std::optional<Match> match = tracks.next(variety);
    if (!match) break;
    groups.add_groups_of(*match);
  }
  return std::move(groups.candidates);
}

float score_of(const Space& space, const FoundGroup& candidate, const Seed& seed,
               std::span<const Seed> avoided) {
  float best = 0;
  for (const Cluster& cluster : candidate.clusters) {
    const auto likeness = [&](const Seed& other) {
      return space.score(affinity(other.required_point(), cluster.centre));
    };
    best = std::max(best, likeness(seed) * share_kept(avoided, likeness));
  }
  return best;
}

}  // namespace

std::vector<Match> find_similar_groups(View& view, std::span<const Seed> seeds,
                                       const SimilarOptions& options, Grouping grouping) {
  std::vector<FoundGroup> left = find_candidates(view, seeds, options, grouping);
  std::vector<Match> matches;
  Turns turns(seeds);
  for (std::optional<std::size_t> turn;
       !left.empty() && matches.size() < options.offset + options.count && (turn = turns.next());) {
    for (FoundGroup& candidate : left)
      candidate.match.score = score_of(view.space, candidate, seeds[*turn], options.avoided);
    const auto best =
        std::ranges::max_element(left, {}, [](const FoundGroup& c) { return c.match.score; });
    if (best->match.score < options.min_score) {
      turns.retire(*turn);
      continue;
    }
    matches.emplace_back(std::move(best->match)).seed = *turn;
    left.erase(best);
  }
  matches.erase(matches.begin(), matches.begin() + std::min(options.offset, matches.size()));
  return matches;
}

}  // namespace akin
