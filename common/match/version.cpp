#include "common/match/version.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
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

/// Of a longer track, only the 10 minutes around the closest passage are aligned.
constexpr std::size_t max_slices = 1300;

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

Passage passage_along(const std::vector<Cell>& path, const Harmony& seed, const Harmony& other,
                      int semitones) {
  if (path.empty()) return {};
  const double length = path.back().b - path.front().b + 1;
  return {.seed_start_seconds = seed.start_seconds + path.front().a * slice_seconds,
          .start_seconds = other.start_seconds + path.front().b * slice_seconds,
          .length_seconds = length * slice_seconds,
          .semitones = semitones,
          .tempo_ratio = (path.back().a - path.front().a + 1) / length};
}

std::vector<Passage> passages_of(const Alignment& closest, const Alignment& whole) {
  std::vector<Passage> passages;
  if (!closest.path.empty()) passages.push_back(closest.passage);
  if (!whole.path.empty() && whole.path != closest.path &&
      (passages.empty() || whole.evidence > closest.evidence)) {
    passages.push_back(whole.passage);
  }
  return passages;
}

}  // namespace

bool is_version(const VersionMatch& match, std::size_t tracks_searched) {
  return !match.only_a_loop && match.evidence > version_threshold(tracks_searched);
}

VersionMatcher::VersionMatcher(const Harmony& seed)
    : seed_(&seed), profile_(profile_of(seed)), queries_(version_queries(seed)), correlator_(seed) {
  query_codes_.resize(queries_.vectors.values().size());
  std::ranges::transform(queries_.vectors.values(), query_codes_.begin(),
                         [](int value) { return value + code_offset; });
}

VersionMatch VersionMatcher::match(const Harmony& other) {
  return match(other, correlator_.correlate(other));
}

VersionMatch VersionMatcher::match(const Harmony& other, const BeatPeak& peak) {
  const std::optional<Candidate> voted = closest_passages(other);
  const SliceRange seed_range = range_around(voted ? voted->seed_slice : 0, profile_.rows());
  const SliceRange range = range_around(voted ? voted->slice : 0, other.chroma.rows());
  const Matrix seed = rows_in(profile_, seed_range);
  const Matrix profile = rows_in(profile_of(other), range);

  std::vector<Transform> transforms;
  if (voted) add_if_new(transforms, voted->transform);
  if (peak.prominence > 0)
    add_if_new(transforms, {peak.passage.semitones, peak.passage.tempo_ratio});
  add_if_new(transforms, {likeliest_semitones(seed, profile)});
  const Transform transform = choose_transform(aligner_, transforms, seed, profile);

  aligner_.compare(seed, undo(transform, profile), variance_floor);
  const auto align = [&](const AlignmentKind& kind) {
    auto [total, path] = aligner_.align(kind.costs);
    for (Cell& cell : path) {
      cell = {seed_range.first + cell.a, range.first + std::lround(cell.b / transform.tempo_ratio)};
    }
    const Passage passage = passage_along(path, *seed_, other, transform.semitones);
    return Alignment{.evidence = alignment_evidence(kind, total, seed_range.count, range.count),
                     .passage = passage,
                     .path = std::move(path)};
  };
  VersionMatch match{.whole = align(whole_alignment), .closest = align(closest_alignment)};
  match.evidence = fused_evidence(match.whole.evidence, match.closest.evidence, peak.prominence);
  match.score = version_score(match.evidence);
  match.only_a_loop = match.evidence > version_threshold(0) &&
                      share_only_a_loop(*seed_, other, match.whole.path, transform.semitones);
  match.passages = passages_of(match.closest, match.whole);
  return match;
}

float VersionMatcher::screen(const Harmony& other, const Candidate& voted) {
  if (coarse_profile_.empty()) coarse_profile_ = halved(profile_);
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

std::optional<Candidate> VersionMatcher::closest_passages(const Harmony& other) const {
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

}  // namespace akin
