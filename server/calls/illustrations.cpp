#include "server/calls/illustrations.h"

#include <algorithm>
#include <cmath>

#include "common/compare/sequence.h"
#include "server/messages/match_messages.h"
#include "server/messages/track_message.h"

namespace akin {
namespace {

/// A verse or so. Six such clips keep the answer within gRPC's default limit of 4 MiB.
constexpr double max_clip_seconds = 30;

/// Passages that start this near each other in both songs would give much the same clips.
constexpr double same_start_seconds = 5;

/// A passage shorter than a phrase is not worth playing beside a longer one.
constexpr double phrase_seconds = 5;

template <typename Byte>
std::string as_string(std::span<const Byte> bytes) {
  return std::string(as_text(std::as_bytes(bytes)));
}

v1::Picture to_picture(const Table<std::uint8_t>& levels) {
  v1::Picture picture;
  picture.set_columns(levels.columns());
  picture.set_levels(as_string(levels.values()));
  return picture;
}

v1::Portrait to_portrait(const Detail& detail) {
  v1::Portrait portrait;
  portrait.mutable_stretch()->set_start_seconds(rounded(detail.start_seconds));
  portrait.mutable_stretch()->set_length_seconds(rounded(detail.length_seconds()));
  *portrait.mutable_spectrogram() = to_picture(detail.spectrogram);
  portrait.set_melody(as_string(std::span(detail.contour)));
  return portrait;
}

v1::Course to_course(const Alignment& alignment, const Song& a, const Song& b) {
  const auto middle_of = [](const Song& song, std::size_t slice) {
    return rounded(song.music.harmony.start_seconds + (slice + 0.5) * slice_seconds);
  };
  v1::Course course;
  for (const Cell& cell : alignment.path) {
    course.add_a_seconds(middle_of(a, cell.a));
    course.add_b_seconds(middle_of(b, cell.b));
  }
  return course;
}

/// Tempos drift, so where the passage has a `path`, its opening gets a ratio of its own.
Passage opening_of(Passage passage, std::span<const Cell> path) {
  const auto beyond = std::ranges::find_if(path, [&](const Cell& cell) {
    return (cell.b - path.front().b) * slice_seconds > max_clip_seconds;
  });
  if (beyond != path.end()) {
    passage.tempo_ratio = 1.0 * (beyond->a - path.front().a) / (beyond->b - path.front().b);
  }
  passage.length_seconds =
      std::min(passage.length_seconds, max_clip_seconds / std::max(passage.tempo_ratio, 1.0));
  return passage;
}

std::string clip_of(const CompareSide& side, const Excerpt& excerpt) {
  return as_string<std::byte>(side.clip(excerpt));
}

bool starts_with(const v1::Audition& audition, const Passage& passage) {
  const v1::Passage& other = audition.passage();
  return std::abs(other.seed_start_seconds() - passage.seed_start_seconds) < same_start_seconds &&
         std::abs(other.start_seconds() - passage.start_seconds) < same_start_seconds;
}

}  // namespace

v1::Illustrations illustrate(const CompareSide& a, const CompareSide& b, const VersionMatch& match,
                             const std::optional<Passage>& melody) {
  v1::Illustrations result;
  if (a.song().detail) *result.mutable_a() = to_portrait(*a.song().detail);
  if (b.song().detail) *result.mutable_b() = to_portrait(*b.song().detail);
  *result.mutable_cross_similarity() =
      to_picture(cross_similarity(harmony_sequence(a.song().music.harmony, a.song().excerpt),
                                  harmony_sequence(b.song().music.harmony, b.song().excerpt),
                                  match.passages.empty() ? 0 : match.passages.front().semitones));

  const auto add_audition = [&](const char* title, const Passage& passage,
                                std::span<const Cell> path) {
    const auto repeats = [&](const v1::Audition& other) { return starts_with(other, passage); };
    if (std::ranges::any_of(result.auditions(), repeats)) return;
    const Passage played = opening_of(passage, path);
    v1::Audition& audition = *result.add_auditions();
    audition.set_title(title);
    *audition.mutable_passage() = to_message(passage);
    *audition.mutable_played() = to_message(played);
    audition.set_a_clip(
        clip_of(a, {played.seed_start_seconds, played.length_seconds * played.tempo_ratio}));
    audition.set_b_clip(clip_of(b, {played.start_seconds, played.length_seconds}));
  };
  for (const Alignment* alignment : telling_alignments(match)) {
    *result.add_courses() = to_course(*alignment, a.song(), b.song());
    const bool is_closest = alignment == &match.closest;
    if (is_closest && match.passages.size() > 1 &&
        alignment->passage.length_seconds < phrase_seconds)
      continue;
    add_audition(is_closest ? "Closest passage" : "Longest alignment", alignment->passage,
                 alignment->path);
  }
  if (melody) add_audition("Closest melody", *melody, {});
  return result;
}

}  // namespace akin
