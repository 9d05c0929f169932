#include "common/match/version.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <ranges>
#include <utility>

#include "common/dsp/byte_products.h"
#include "common/match/loop.h"
#include "common/match/pitch_vector.h"

namespace akin {
namespace {

/// Keeps a slice that is equally like everything, such as a silent one, from standing out.
constexpr float variance_floor = 0.05F;

/// For choosing a transform, on pairs of slices: between the costs of the two kinds of alignment.
constexpr LocalAligner::Costs coarse_costs{0.8F, 0.8F};

/// Few pairs of unrelated passage vectors are nearer than this.
constexpr float chance_cosine = 0.5F;

/// Each indexed window votes with its nearest queries only, so that a loop takes no longer.
constexpr std::size_t hits_per_window = 8;

/// Warping follows a tempo that is out by this much, with less blur than resampling.
constexpr double tempo_tolerance = 0.05F;

/// Of a longer track, the evidence is that of the 10 minutes around the closest passage.
constexpr std::size_t max_slices = 1300;

/// A path goes on in another that starts within half a minute of its end.
constexpr std::size_t max_gap_slices = 65;

/// The evidence of an alignment that is beyond chance, even with no other witness.
constexpr float sure_alignment = 7;

/// About a bar.
constexpr std::size_t least_passage_slices = 4;

/// `products_over` takes codes that are never negative.
constexpr int code_offset = 128;

SliceRange range_around(float slice, std::size_t slices, std::size_t most = max_slices) {
  const std::size_t count = std::min(slices, most);
  const float first = std::clamp<float>(slice - count / 2.0F, 0, slices - count);
  return {static_cast<std::size_t>(first), count};
}

Matrix halved(const Matrix& profile) {
  Matrix half((profile.rows() + 1) / 2, profile_columns);
  for (std::size_t row = 0, count = profile.rows(); row < count; ++row) {
    for (std::size_t first = 0; first < profile_columns; first += pitch_classes) {
      float* mean = &half(row / 2, first);
      (PitchVector(mean) + PitchVector(&profile(row, first)) * 0.5F).store(mean);
    }
  }
  return half;
}

bool near_in_tempo(double a, double b) { return std::abs(std::log(a / b)) < tempo_tolerance; }

void add_if_new(std::vector<Transform>& transforms, Transform transform) {
  if (near_in_tempo(transform.tempo_ratio, 1)) transform.tempo_ratio = 1;
  const auto is_alike = [&](const Transform& known) {
    return known.semitones == transform.semitones &&
           near_in_tempo(known.tempo_ratio, transform.tempo_ratio);
  };
  if (std::ranges::none_of(transforms, is_alike)) transforms.push_back(transform);
}

/// The first of `transforms` that aligns best, at half the resolution and a quarter of the cost.
Transform choose_transform(LocalAligner& aligner, const std::vector<Transform>& transforms,
                           const Matrix& seed, const Matrix& other) {
  if (transforms.size() == 1) return transforms.front();
  const Matrix coarse_seed = halved(seed);
  std::vector<float> totals;
  for (const Transform& transform : transforms) {
    aligner.compare(coarse_seed, halved(undo(transform, other)), variance_floor);
    totals.push_back(aligner.align(coarse_costs).total);
  }
  return transforms[std::ranges::max_element(totals) - totals.begin()];
}

Passage passage_along(const std::vector<Cell>& path, const Music& seed, const Music& other,
                      int semitones) {
  if (path.empty()) return {};
  const double length = path.back().b - path.front().b + 1;
  return {.seed_start_seconds = seed.harmony.start_seconds + path.front().a * slice_seconds,
          .start_seconds = other.harmony.start_seconds + path.front().b * slice_seconds,
          .length_seconds = length * slice_seconds,
          .semitones = semitones,
          .tempo_ratio = (path.back().a - path.front().a + 1) / length};
}

/// Sets what follows from the evidence and the alignments.
void conclude(VersionMatch& match, const Music& seed, const Music& other) {
  match.score = version_score(match.evidence);
  match.passages = telling_alignments(match) | std::views::transform(&Alignment::passage) |
                   std::ranges::to<std::vector>();
  match.matched_share = 0;
  for (const Passage& passage : match.passages) {
    match.matched_share =
        std::max({match.matched_share, passage.length_seconds / other.length_seconds(),
                  passage.length_seconds * passage.tempo_ratio / seed.length_seconds()});
  }
}

/// The clearer tuning of the two. Nothing unless both have a melody.
std::optional<float> tuning_clarity_of(const Music& a, const Music& b) {
  if (!a.melody || !b.melody) return std::nullopt;
  return std::max(a.melody->tuning_clarity, b.melody->tuning_clarity);
}

/// The same alignment of `a` and `b`, from one that has `b` as its seed.
void turn_round(Alignment& alignment, const Music& a, const Music& b) {
  for (Cell& cell : alignment.path) std::swap(cell.a, cell.b);
  alignment.passage =
      passage_along(alignment.path, a, b, nearest_semitones(-alignment.passage.semitones));
}

}  // namespace

std::vector<const Alignment*> telling_alignments(const VersionMatch& match) {
  const Alignment& closest = match.closest;
  const Alignment& whole = match.whole;
  std::vector<const Alignment*> telling;
  if (closest.path.size() >= least_passage_slices) telling.push_back(&closest);
  if (whole.path.size() < least_passage_slices ||
      (!telling.empty() && (whole.path == closest.path || whole.evidence <= closest.evidence))) {
    return telling;
  }
  // Where the two are of much the same stretch, the closest has the sharper ends.
  const bool adds_much = whole.path.size() > 2 * closest.path.size();
  telling.insert(adds_much ? telling.begin() : telling.end(), &whole);
  return telling;
}

VersionMatch match_both_ways(const Music& a, const Music& b) {
  return match_both_ways(a, b, VersionMatcher(a).match(b));
}

VersionMatch match_both_ways(const Music& a, const Music& b, VersionMatch forward) {
  VersionMatch backward = VersionMatcher(b).match(a);
  turn_round(backward.whole, a, b);
  turn_round(backward.closest, a, b);
  const float evidence = (forward.evidence + backward.evidence) / 2;
  VersionMatch match = std::move(forward.evidence >= backward.evidence ? forward : backward);
  match.evidence = evidence;
  conclude(match, a, b);
  return match;
}

VersionMatcher::VersionMatcher(const Music& seed) : VersionMatcher(seed, version_queries(seed)) {}

VersionMatcher::VersionMatcher(const Music& seed, PassageQueries queries)
    : seed_(&seed),
      profile_(profile_of(seed)),
      doubling_(doubling_in(profile_)),
      queries_(std::move(queries)),
      correlator_(seed.harmony) {
  query_codes_.resize(queries_.vectors.values().size());
  std::ranges::transform(queries_.vectors.values(), query_codes_.begin(),
                         [](int value) { return value + code_offset; });
}

VersionMatch VersionMatcher::match(const Music& other) {
  return match(other, correlator_.correlate(other.harmony));
}

VersionMatch VersionMatcher::match(const Music& other, const BeatPeak& peak) {
  const std::optional<Candidate> voted = closest_passages(other);
  const SliceRange seed_range = range_around(voted ? voted->seed_slice : 0, profile_.rows());
  const SliceRange range = range_around(voted ? voted->slice : 0, other.slices());
  const Matrix seed = rows_in(profile_, seed_range);
  const Matrix whole_profile = profile_of(other);
  const Matrix profile = rows_in(whole_profile, range);

  std::vector<Transform> transforms;
  if (voted) add_if_new(transforms, voted->transform);
  if (peak.prominence > 0)
    add_if_new(transforms, {peak.passage.semitones, peak.passage.tempo_ratio});
  add_if_new(transforms, {likeliest_semitones(seed, profile)});
  const Transform transform = choose_transform(aligner_, transforms, seed, profile);

  const Matrix undone = undo(transform, profile);
  aligner_.compare(seed, undone, variance_floor);
  const auto alignment_of = [&](const AlignmentKind& kind) {
    auto [total, path] = align(kind, seed_range, range, transform);
    return Alignment{.evidence = alignment_evidence(kind, total, seed_range.count, range.count),
                     .path = std::move(path)};
  };
  VersionMatch match{.whole = alignment_of(whole_alignment),
                     .closest = alignment_of(closest_alignment)};
  match.evidence = fused_evidence({.seed_slices = seed_range.count,
                                   .other_slices = range.count,
                                   .whole = match.whole.evidence,
                                   .closest = match.closest.evidence,
                                   .beat_prominence = peak.prominence,
                                   .doubling = (doubling_ + doubling_in(whole_profile)) / 2,
                                   .tuning_clarity = tuning_clarity_of(*seed_, other)});
  if (match.evidence > possible_threshold(0)) {
    // Different melodies break a path up, so a loop shows only in that of the accompaniments.
    aligner_.compare(without_melody(seed), undone, variance_floor);
    match.only_a_loop = share_only_a_loop(seed_->harmony, other.harmony,
                                          align(whole_alignment, seed_range, range, transform).path,
                                          transform.semitones);
    if (std::max(profile_.rows(), whole_profile.rows()) > max_slices) {
      extend(match.whole.path, whole_alignment, whole_profile, transform);
      extend(match.closest.path, closest_alignment, whole_profile, transform);
    }
  }
  for (Alignment* alignment : {&match.whole, &match.closest}) {
    alignment->passage = passage_along(alignment->path, *seed_, other, transform.semitones);
  }
  conclude(match, *seed_, other);
  return match;
}

LocalAlignment VersionMatcher::align(const AlignmentKind& kind, SliceRange seed_range,
                                     SliceRange range, const Transform& transform) {
  LocalAlignment alignment = aligner_.align(kind.costs);
  for (Cell& cell : alignment.path) {
    cell = {seed_range.first + cell.a, range.first + std::lround(cell.b / transform.tempo_ratio)};
  }
  return alignment;
}

void VersionMatcher::extend(std::vector<Cell>& path, const AlignmentKind& kind, const Matrix& other,
                            const Transform& transform) {
  const auto path_in = [&](SliceRange seed_range, SliceRange range) {
    if (std::min(seed_range.count, range.count) < least_passage_slices) return std::vector<Cell>();
    aligner_.compare(rows_in(profile_, seed_range), undo(transform, rows_in(other, range)),
                     variance_floor);
    const auto [total, found] = align(kind, seed_range, range, transform);
    const bool is_sure =
        alignment_evidence(kind, total, seed_range.count, range.count) > sure_alignment;
    return is_sure ? found : std::vector<Cell>();
  };
  const auto is_near = [](Cell earlier, Cell later) {
    return std::max(later.a - earlier.a, later.b - earlier.b) <= max_gap_slices;
  };
  const auto after = [](std::size_t slice, std::size_t slices) {
    return SliceRange{slice + 1, std::min(slices - slice - 1, max_slices)};
  };
  const auto before = [](std::size_t slice) {
    return SliceRange{slice - std::min(slice, max_slices), std::min(slice, max_slices)};
  };
  while (!path.empty()) {
    const std::vector next =
        path_in(after(path.back().a, profile_.rows()), after(path.back().b, other.rows()));
    if (next.empty() || !is_near(path.back(), next.front())) break;
    path.append_range(next);
  }
  while (!path.empty()) {
    const std::vector earlier = path_in(before(path.front().a), before(path.front().b));
    if (earlier.empty() || !is_near(earlier.back(), path.front())) break;
    path.insert_range(path.begin(), earlier);
  }
}

std::optional<Candidate> VersionMatcher::closest_passages(const Music& other) const {
  const IndexedPassages passages = passages_to_index(other);
  std::vector<ByteProduct> products(queries_.places.size());
  std::vector<PassageHit> hits;
  for (std::size_t row = 0; row < passages.place_codes.size(); ++row) {
    std::array<std::int16_t, passage_dimensions> vector;
    std::ranges::copy(passages.vectors.row(row), vector.begin());
    const int chance = chance_cosine * passage_vector_length * passage_vector_length +
                       code_offset * std::accumulate(vector.begin(), vector.end(), 0);
    const std::span near(products.data(),
                         products_over(vector, query_codes_, chance, products.data()));
    const auto end = near.begin() + std::min(near.size(), hits_per_window);
    std::ranges::partial_sort(near, end, std::greater(), &ByteProduct::product);
    for (const ByteProduct& hit : std::span(near.begin(), end)) {
      hits.push_back(
          {hit.position, passages.place_codes[row], 0, static_cast<float>(hit.product - chance)});
    }
  }
  if (hits.empty()) return {};
  return chain_hits(queries_, hits, 1).front();
}

RoughMatcher::RoughMatcher(const Music& seed) : coarse_profile_(halved(profile_of(seed))) {}

float RoughMatcher::evidence(const Music& other, const Candidate& voted) {
  const Matrix coarse = halved(profile_of(other));
  const auto around = [](const Matrix& profile, float slice) {
    return rows_in(profile, range_around(slice / 2, profile.rows(), max_slices / 2));
  };
  const Matrix seed = around(coarse_profile_, voted.seed_slice);
  const Matrix undone = undo(voted.transform, around(coarse, voted.slice));
  aligner_.compare(seed, undone, variance_floor);
  return alignment_evidence(whole_alignment, aligner_.align(whole_alignment.costs).total,
                            seed.rows(), undone.rows());
}

}  // namespace akin
