#include "common/match/vote.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <ranges>
#include <span>
#include <tuple>

#include "common/dsp/sorting.h"
#include "common/match/passage.h"

namespace akin {
namespace {

/// Two hits agree if the time between them in the seed is as their tempo predicts, to within this
/// share and this many slices.
constexpr float tempo_tolerance = 0.12F;
constexpr float slice_tolerance = 3;

/// A hit looks for its predecessor among this many, which keeps the time linear in the hits.
constexpr std::size_t look_back = 128;

/// A chorus hits each of its repeats, and only one of those is on the chain. So the votes are
/// multiplied by the weight of all of a track's hits, to this power.
constexpr float repeats_exponent = 0.25F;

/// A hit, and the best chain that ends with it.
struct Link {
  std::int64_t track;
  int semitones;
  float slice;
  float seed_slice;
  float stretch;
  float weight;
  float votes = 0;
  float weighted_log_stretch = 0;

  auto key() const { return std::tie(semitones, slice, seed_slice, stretch, weight); }
};

bool follows(const Link& link, const Link& earlier) {
  const float gap = link.slice - earlier.slice;
  const float seed_gap = link.seed_slice - earlier.seed_slice;
  const float error = seed_gap - gap * (link.stretch + earlier.stretch) / 2;
  return gap > 0 && seed_gap > 0 && std::abs(error) < tempo_tolerance * gap + slice_tolerance;
}

void extend_chain(Link& link, std::span<const Link> earlier) {
  for (std::size_t back = 1; back <= std::min(earlier.size(), look_back); ++back) {
    const Link& other = earlier[earlier.size() - back];
    if (other.semitones != link.semitones) break;
    if (other.votes > link.votes && follows(link, other)) {
      link.votes = other.votes;
      link.weighted_log_stretch = other.weighted_log_stretch;
    }
  }
  link.votes += link.weight;
  link.weighted_log_stretch += link.weight * std::log(link.stretch);
}

/// `links` are all those of one track.
Candidate candidate_of(std::span<Link> links, Counting counting) {
  std::ranges::sort(links, {}, &Link::key);
  float total_weight = 0;
  for (std::size_t i = 0; i < links.size(); ++i) {
    extend_chain(links[i], links.first(i));
    total_weight += links[i].weight;
  }
  const Link& best = *std::ranges::max_element(links, {}, &Link::votes);
  const float repeats =
      counting == Counting::margins ? 1 : std::pow(total_weight, repeats_exponent);
  return {.track = best.track,
          .votes = best.votes * repeats,
          .transform = {best.semitones, std::exp(best.weighted_log_stretch / best.votes)},
          .seed_slice = best.seed_slice,
          .slice = best.slice};
}

}  // namespace

std::vector<Candidate> vote(const PassageQueries& queries, std::vector<PassageHit> hits,
                            std::size_t limit, Counting counting) {
  std::vector<float> farthest(queries.places.size(), std::numeric_limits<float>::max());
  for (const PassageHit& hit : hits) {
    farthest.at(hit.query) = std::min(farthest.at(hit.query), hit.similarity);
  }
  float mean_margin = 0;
  for (PassageHit& hit : hits) {
    hit.similarity -= farthest[hit.query];
    mean_margin += hit.similarity / hits.size();
  }
  if (counting == Counting::margins_and_hits) {
    // To be among a query's hits at all says about as much as the usual margin does.
    for (PassageHit& hit : hits) hit.similarity += mean_margin;
  }
  return chain_hits(queries, hits, limit, counting);
}

std::vector<Candidate> chain_hits(const PassageQueries& queries,
                                  const std::vector<PassageHit>& hits, std::size_t limit,
                                  Counting counting) {
  // Plain integers sort in vector code, which leaves only each track's few links to put in order.
  constexpr int place_bits = 24;
  std::vector<std::uint64_t> by_track(hits.size());
  for (std::size_t i = 0; i < hits.size(); ++i) by_track[i] = hits[i].track << place_bits | i;
  sort_keys(by_track);
  std::vector<Link> links;
  links.reserve(hits.size());
  for (const std::uint64_t key : by_track) {
    const PassageHit& hit = hits[key % (1 << place_bits)];
    const PassagePlace seed = queries.places.at(hit.query);
    const PassagePlace place = place_of(hit.place_code);
    // Even the farthest hit counts for something, or an index of one vector would find nothing.
    links.push_back({hit.track, nearest_semitones(place.rotation - seed.rotation),
                     place.centre_slice, seed.centre_slice, seed.stretch,
                     std::max(hit.similarity, 1e-6F)});
  }
  const auto same_track = [](const Link& a, const Link& b) { return a.track == b.track; };
  std::vector<Candidate> candidates;
  for (const std::span<Link> own : links | std::views::chunk_by(same_track))
    candidates.push_back(candidate_of(own, counting));
  const auto end = candidates.begin() + std::min(candidates.size(), limit);
  std::ranges::partial_sort(candidates, end, {},
                            [](const Candidate& c) { return std::pair(-c.votes, c.track); });
  candidates.erase(end, candidates.end());
  return candidates;
}

}  // namespace akin
