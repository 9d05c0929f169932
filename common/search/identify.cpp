#include "common/search/identify.h"

#include <algorithm>
#include <cmath>
#include <ranges>

#include "common/catalog/fingerprints.h"
#include "common/core/error.h"
#include "common/match/placements.h"
#include "common/snapshot/snapshot.h"

namespace akin {
namespace {

/// The landmark index is asked about each stretch of about this length that is still unexplained.
constexpr double probe_frames = 5 * frames_per_second;

// A snippet may read this many postings. A long file shares them out, down to the least for each.
constexpr std::size_t postings_per_file = 600'000;
constexpr std::size_t least_postings_per_probe = 100'000;

// How many of the best candidates from each index are traced.
constexpr std::size_t landmark_candidates = 6;
constexpr std::size_t passage_candidates = 3;

/// A passage is sought in the 10 minutes of a longer track that are around its vote.
constexpr double passage_reach_frames = 300 * frames_per_second;

/// One chord on like instruments can have many peaks in common.
constexpr double least_play_seconds = 2;

/// Chance has more tries where every speed is tried.
constexpr float least_score_at_any_speed = 0.75F;

/// A stretch is explained once plays cover this share of it.
constexpr double explained_share = 0.8;

/// A play is listed if clearer ones cover less than this share of it.
constexpr double hidden_share = 0.5;

/// Peaks do not tell smaller changes of pitch or tempo from none.
constexpr double least_change = 0.002;

struct Sighting {
  Row row = 0;
  double track_start_seconds = 0;  ///< Of the constellation.
  Trace trace;
};

/// What share of the frames from `first` up to `end` any of `sightings` covers.
double covered_share(std::span<const Sighting> sightings, double first, double end) {
  std::vector<std::pair<double, double>> stretches;
  for (const Sighting& sighting : sightings) {
    if (sighting.trace.last_frame > first && sighting.trace.first_frame < end) {
      stretches.emplace_back(sighting.trace.first_frame, std::min(sighting.trace.last_frame, end));
    }
  }
  std::ranges::sort(stretches);
  double covered = 0;
  for (double reached = first; const auto& [from, to] : stretches) {
    covered += std::max(to - std::max(from, reached), 0.0);
    reached = std::max(reached, to);
  }
  return covered / std::max(end - first, 1.0);
}

bool is_long_and_sure(const Trace& trace) {
  return trace.is_sure() && trace.length_seconds() >= least_play_seconds;
}

Play play_of(const Sighting& sighting) {
  const Trace& trace = sighting.trace;
  const auto tidied = [](double ratio) { return std::abs(ratio - 1) < least_change ? 1 : ratio; };
  return {.row = sighting.row,
          .start_seconds = trace.first_frame / frames_per_second,
          .length_seconds = trace.length_seconds(),
          .track_start_seconds =
              sighting.track_start_seconds +
              std::max(trace.placement.track_frame_of(trace.first_frame), 0.0) / frames_per_second,
          .semitones = 12 * std::log2(tidied(trace.placement.pitch_ratio)),
          .tempo_ratio = tidied(trace.placement.tempo_ratio),
          .score = trace.score()};
}

/// Gathers the sure traces in one file. Its arguments must outlive it.
class Timeline {
 public:
  Timeline(View& view, const Survey& survey, const RowFilter& filter)
      : view_(view), survey_(survey), filter_(filter) {}

  /// Looks for plays at their own speed, from frame `first` up to `end`.
  void probe(double first, double end, std::size_t postings) {
    if (covered_share(sightings_, first, end) >= explained_share) return;
    const std::vector<Landmark> landmarks =
        sought_landmarks(peaks_between(survey_.peaks, first, end));
    for (const LandmarkIndex::Hit& hit : view_.snapshot.search_landmarks(
             view_.catalog, landmarks, {landmark_candidates, postings}, filter_)) {
      if (const auto track = read_constellation(view_.catalog, hit.track)) {
        follow(hit.track, *track,
               {static_cast<double>(hit.frame), static_cast<double>(hit.track_frame)});
      }
    }
  }

  /// Looks for plays at another speed or pitch. The passage index suggests tracks with the window's
  /// music, and their peaks show whether it is their recording.
  void search(const Music& window) {
    const double first = window.harmony.start_seconds * frames_per_second;
    const double end = first + window.length_seconds() * frames_per_second;
    // A play whose tempo alone has changed may have been sighted in pieces.
    const auto explains = [&](const Sighting& sighting) {
      return covered_share({&sighting, 1}, first, end) >= hidden_share;
    };
    if (std::ranges::any_of(sightings_, explains)) return;
    const PassageQueries queries = play_queries(window);
    const std::vector<PassageHit> hits =
        view_.snapshot.nearest_passages(view_.catalog, queries, filter_, Sought::versions);
    for (const Candidate& candidate : vote(queries, hits, passage_candidates)) {
      const std::optional<Constellation> track = read_constellation(view_.catalog, candidate.track);
      if (!track) continue;
      const double voted = candidate.slice * slice_seconds * frames_per_second;
      const std::optional<Placement> rough = place_at_any_speed(
          peaks_between(track->peaks, voted - passage_reach_frames, voted + passage_reach_frames),
          peaks_between(survey_.peaks, first, end), -candidate.transform.semitones);
      if (rough && follow(candidate.track, *track, *rough, least_score_at_any_speed)) return;
    }
  }

  std::vector<Play> plays() && {
    std::ranges::stable_sort(sightings_, std::greater(),
                             [](const Sighting& sighting) { return sighting.trace.evidence(); });
    std::vector<Sighting> listed;
    for (const Sighting& sighting : sightings_) {
      if (covered_share(listed, sighting.trace.first_frame, sighting.trace.last_frame) <
          hidden_share)
        listed.push_back(sighting);
    }
    std::vector<Play> plays(std::from_range, listed | std::views::transform(play_of));
    std::ranges::sort(plays, {}, &Play::start_seconds);
    return plays;
  }

 private:
  bool follow(Row row, const Constellation& track, const Placement& rough, float least_score = 0) {
    Trace found = trace(track.peaks, survey_.peaks, rough);
    if (!is_long_and_sure(found)) return false;
    found =
        trace(track.peaks, survey_.peaks, rough, rival_share_of(found, track.peaks, survey_.peaks));
    const bool is_play = is_long_and_sure(found) && found.score() >= least_score;
    if (is_play) sightings_.push_back({row, track.start_seconds, found});
    return is_play;
  }

  View& view_;
  const Survey& survey_;
  const RowFilter& filter_;
  std::vector<Sighting> sightings_;
};

}  // namespace

std::vector<Play> identify(View& view, const Survey& survey, const RowFilter& filter,
                           const std::function<void()>& go_on) {
  if (!view.catalog.index_landmarks()) {
    throw Error(
        Error::Kind::conflict,
        "recordings are named through the landmark index, which this catalogue does without: "
        "`akin refit --landmark-index on` builds it");
  }
  Timeline timeline(view, survey, filter);
  const double frames = survey.length_seconds * frames_per_second + 1;
  const std::size_t probes = std::max(std::lround(frames / probe_frames), 1L);
  for (std::size_t i = 0; i < probes; ++i) {
    go_on();
    timeline.probe(frames * i / probes, frames * (i + 1) / probes,
                   std::max(postings_per_file / probes, least_postings_per_probe));
  }
  for (const Music& window :
       view.snapshot.has_passage_index() ? std::span(survey.windows) : std::span<const Music>()) {
    go_on();
    timeline.search(window);
  }
  return std::move(timeline).plays();
}

}  // namespace akin
