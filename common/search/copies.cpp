#include "common/search/copies.h"

#include <algorithm>
#include <map>
#include <ranges>
#include <set>

#include "common/catalog/fingerprints.h"
#include "common/match/trace.h"
#include "common/snapshot/snapshot.h"

namespace akin {
namespace {

/// Candidates from each source are checked until this many have failed, or there have been as many
/// as the limit. A larger group is joined up through its other members.
constexpr std::size_t max_misses = 4;
constexpr std::size_t max_checked = copy_depth;

// Whole copies differ by no more than this at their ends, so that a chain of them does not lead
// from one stretch of a stream to another.
constexpr double max_trimmed_seconds = 20;
constexpr double max_trimmed_share = 0.25;

/// A track this long may be a mix or an album side, which is no release of the songs in it.
constexpr double min_mix_seconds = 15 * 60;
constexpr double min_share_of_mix = 0.6;

/// A copy shares so many landmarks that the rarest few are enough.
constexpr double postings_per_second = 200;
constexpr double min_postings = 4000;
constexpr double max_postings = 500'000;

// Only the first third of each stretch this long is looked up. Whatever is long enough to make two
// tracks relatives holds one such part.
constexpr int sampled_frames = 11 * frames_per_second;

/// What the index suggests is worth a full comparison if it can be traced for this share of 5 s, or
/// of a shorter track. Two songs often share a moment.
constexpr double min_traced_share = 0.5;

/// Finds the links of one recording among candidates.
class Linker {
 public:
  /// `row` is 0 for outside audio.
  Linker(Catalog& catalog, Row row, const Recording& recording)
      : catalog_(catalog), row_(row), recording_(recording) {}

  /// `candidates` are best first.
  void check(std::span<const Row> candidates) {
    std::size_t misses = 0;
    for (const Row other : candidates) {
      if (!links_.contains(other)) links_[other] = link_to(other);
      if (!links_[other] && ++misses == max_misses) return;
    }
  }

  /// For a track that has the very same audio.
  void accept(Row other) { links_[other] = CopyLink{other, row_}; }

  std::vector<CopyLink> links() const {
    std::vector<CopyLink> found;
    for (const auto& [other, link] : links_) {
      if (link) found.push_back(*link);
    }
    return found;
  }

 private:
  std::optional<CopyLink> link_to(Row other) const {
    const std::optional<Recording> theirs = read_recording(catalog_, other);
    const std::optional<Overlap> overlap =
        theirs ? shared_recording(recording_, *theirs) : std::nullopt;
    if (!overlap) return std::nullopt;
    const auto [shorter, longer] =
        std::minmax({recording_.length_seconds(), theirs->length_seconds()});
    if (longer > min_mix_seconds && shorter >= min_song_seconds &&
        overlap->length_seconds < min_share_of_mix * longer)
      return std::nullopt;
    const double trimmed = shorter + longer - 2 * overlap->length_seconds;
    const bool is_whole =
        overlap->is_copy && trimmed <= std::min(max_trimmed_seconds, max_trimmed_share * longer);
    return theirs->length_seconds() < longer ? CopyLink{other, row_, !is_whole}
                                             : CopyLink{row_, other, !is_whole};
  }

  Catalog& catalog_;
  Row row_;
  const Recording& recording_;
  std::map<Row, std::optional<CopyLink>> links_;  // For each track that has been checked.
};

RowFilter all_but(Row row) {
  RowFilter filter;
  filter.exclude({&row, 1});
  return filter;
}

std::vector<Row> nearest_by_sound(View& view, const Seed& seed) {
  std::vector<Row> rows;
  if (!seed.sound) return rows;
  for (const Neighbor& near :
       view.snapshot.nearest(*seed.sound, max_checked, all_but(seed.track.row))) {
    rows.push_back(near.row);
  }
  return rows;
}

std::vector<Row> nearest_by_passages(View& view, const Seed& seed) {
  const PassageQueries queries = copy_queries(seed.required_music());
  std::vector<Row> rows;
  for (const Candidate& candidate :
       vote(queries,
            view.snapshot.nearest_passages(view.catalog, queries, all_but(seed.track.row),
                                           Sought::copies),
            max_checked)) {
    rows.push_back(candidate.track);
  }
  return rows;
}

std::vector<Row> nearest_by_landmarks(View& view, Row row, const Constellation& constellation) {
  std::vector<Landmark> landmarks;
  for (int first = 0; first < constellation.frames; first += sampled_frames) {
    landmarks.append_range(
        stored_landmarks(peaks_between(constellation.peaks, first, first + sampled_frames / 3.0)));
  }
  const double seconds = constellation.frames / frames_per_second;
  // A song that repeats itself is hit at several lags.
  const LandmarkIndex::Search search{
      .hits = 8 * max_checked,
      .postings = static_cast<std::size_t>(
          std::clamp(postings_per_second * seconds, min_postings, max_postings))};
  std::vector<Row> rows;
  std::size_t misses = 0;
  for (const LandmarkIndex::Hit& hit :
       view.snapshot.search_landmarks(view.catalog, landmarks, search, all_but(row))) {
    if (rows.size() == max_checked || misses == max_misses) break;
    if (std::ranges::contains(rows, hit.track)) continue;
    const Constellation other =
        read_constellation(view.catalog, hit.track).value_or(Constellation());
    const Trace found =
        trace(other.peaks, constellation.peaks,
              {static_cast<double>(hit.frame), static_cast<double>(hit.track_frame)});
    if (found.is_sure() && found.length_seconds() >= min_traced_share * std::min(seconds, 5.0)) {
      rows.push_back(hit.track);
    } else {
      ++misses;
    }
  }
  return rows;
}

}  // namespace

std::optional<Recording> read_recording(Catalog& catalog, Row row) {
  return read_harmony(catalog, row).transform([&](Harmony&& harmony) {
    return Recording{std::move(harmony), read_constellation(catalog, row)};
  });
}

std::vector<CopyLink> find_copy_links(View& view, Row row) {
  const std::optional<Recording> recording = read_recording(view.catalog, row);
  const Recording unknown;
  Linker linker(view.catalog, row, recording ? *recording : unknown);
  for (const Row other : find_by_audio(view.catalog, read_track(view.catalog, row).audio_hash) |
                             std::views::take(max_checked)) {
    if (other != row) linker.accept(other);
  }
  if (!recording) return linker.links();

  const bool has_landmarks = recording->constellation && view.catalog.index_landmarks();
  if (has_landmarks) linker.check(nearest_by_landmarks(view, row, *recording->constellation));
  if (!has_landmarks || count_lacking(view.catalog, peaks_output) > 0) {
    const Seed seed = track_seed(view, row);
    if (view.snapshot.has_passage_index()) linker.check(nearest_by_passages(view, seed));
    linker.check(nearest_by_sound(view, seed));
  }
  return linker.links();
}

std::vector<Row> kin_of(View& view, const Seed& seed, Kin kin) {
  const Row own = seed.track.row;
  std::vector<Row> copies = find_by_audio(view.catalog, seed.track.audio_hash);
  std::vector<Row> relatives;
  if (seed.music && (own == 0 || own > last_linked_row(view.catalog))) {
    const Recording recording{
        seed.music->harmony, own == 0 ? seed.constellation : read_constellation(view.catalog, own)};
    Linker linker(view.catalog, own, recording);
    linker.check(nearest_by_sound(view, seed));
    for (const CopyLink& link : linker.links()) {
      (link.partial ? relatives : copies)
          .push_back(link.shorter == own ? link.longer : link.shorter);
    }
  }

  const CopyGroups& groups = view.snapshot.copy_groups(view.catalog);
  std::set<Row> others;
  for (const Row row : copies)
    others.insert_range(kin == Kin::copies ? groups.copies_of(row) : groups.relatives_of(row));
  if (kin == Kin::relatives) {
    for (const Row row : relatives) others.insert_range(groups.copies_of(row));
  }
  for (const Row row : copies) others.erase(row);
  copies.append_range(others);
  return copies;
}

}  // namespace akin
