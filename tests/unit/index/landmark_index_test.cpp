#include "common/index/landmark_index.h"

#include <gmock/gmock.h>
#include <rapidcheck.h>

#include <random>
#include <ranges>
#include <sstream>

namespace akin::testing {
namespace {

constexpr std::array<std::int64_t, 4> tracks = {3, 5, 8, 13};

/// Track 5 has no peaks stored.
std::optional<Constellation> random_track(std::int64_t track) {
  if (track == 5) return std::nullopt;
  std::mt19937 random(track);
  Constellation made{.frames = 3000};
  for (int frame = 0; frame < made.frames; frame += random() % 4)
    made.peaks.push_back({frame, static_cast<std::uint16_t>(80 + random() % 1300)});
  return made;
}

std::string written(std::size_t memory_bytes) {
  std::ostringstream file;
  LandmarkIndex::write(file, tracks, random_track, nullptr, memory_bytes);
  return std::move(file).str();
}

std::vector<Landmark> snippet_of(std::int64_t track, int first) {
  const Constellation whole = random_track(track).value();
  std::vector<Peak> peaks(std::from_range, peaks_between(whole.peaks, first, first + 100));
  for (Peak& peak : peaks) peak.frame -= first;
  return sought_landmarks(peaks);
}

TEST(LandmarkIndex, FindsAnySnippetInItsPlace) {
  const std::string file = written(1 << 20);
  const LandmarkIndex index(std::as_bytes(std::span(file)));
  EXPECT_TRUE(rc::check([&] {
    const std::int64_t track = *rc::gen::element(3, 8, 13);
    const int first = *rc::gen::resize(100, rc::gen::inRange(0, 2900));
    const LandmarkIndex::Hit hit = index.search(snippet_of(track, first), {1, 10'000}).at(0);
    RC_ASSERT(hit.track == track);
    RC_ASSERT(std::abs(hit.track_frame - hit.frame - first) <= 3);
  }));
  const auto is_other = [](std::int64_t track) { return track != 8; };
  EXPECT_TRUE(index.search(snippet_of(8, 500), {1, 10'000, is_other}).empty());
}

TEST(LandmarkIndex, IsTheSameHoweverLittleMemoryItIsWrittenIn) {
  EXPECT_TRUE(written(5000) == written(1 << 20));
}

TEST(LandmarkIndex, IsBroughtUpToDateByReadingOnlyTheNewTracks) {
  std::vector<std::int64_t> rows(std::from_range, std::views::iota(1, 31));
  std::ostringstream earlier;
  LandmarkIndex::write(earlier, rows, random_track);
  const LandmarkIndex previous(std::as_bytes(std::span(earlier.view())));
  std::erase(rows, 8);
  rows.push_back(40);
  const auto read_new = [](std::int64_t track) {
    EXPECT_EQ(track, 40);
    return random_track(track);
  };
  std::ostringstream later;
  LandmarkIndex::write(later, rows, read_new, &previous);

  const LandmarkIndex index(std::as_bytes(std::span(later.view())));
  for (const std::int64_t track : {1, 30, 40})
    EXPECT_EQ(index.search(snippet_of(track, 700), {1, 10'000}).at(0).track, track);
  for (const LandmarkIndex::Hit& hit : index.search(snippet_of(8, 700), {10, 10'000}))
    EXPECT_NE(std::abs(hit.track), 8);
}

TEST(LandmarkIndex, RefusesAFileThatIsCutShort) {
  const std::string file = written(1 << 20);
  EXPECT_ANY_THROW(LandmarkIndex(std::as_bytes(std::span(file).first(file.size() - 4))));
}

}  // namespace
}  // namespace akin::testing
