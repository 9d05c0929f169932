#include "common/search/track_screen.h"

#include <algorithm>
#include <deque>
#include <ranges>

#include "common/catalog/fingerprints.h"
#include "common/core/parallel.h"
#include "common/match/beat_sketch.h"
#include "common/snapshot/snapshot.h"

namespace akin {
namespace {

/// Fewer would not repay a thread.
constexpr std::size_t sketches_per_thread = 256;

}  // namespace

std::vector<float> sketched_prominences(View& view, const Harmony& seed,
                                        std::span<const Row> rows) {
  BeatSketcher sketcher;
  std::deque<Bytes> made;  // For the tracks that the base lacks.
  std::vector<ByteView> sketches;
  for (const Row row : rows) {
    std::optional<ByteView> sketch = view.snapshot.beat_sketch(row);
    if (const auto harmony = sketch ? std::nullopt : read_harmony(view.catalog, row))
      sketch = made.emplace_back(sketcher.sketch(*harmony));
    // Looking all of them up first lets their trips to memory overlap.
    __builtin_prefetch(sketches.emplace_back(sketch.value_or(ByteView())).data());
  }

  std::vector<float> prominences(rows.size());
  const std::size_t shares = threads_for(rows.size(), sketches_per_thread);
  parallel_for(shares, [&](std::size_t share) {
    BeatScreen screen(seed);
    for (std::size_t i = rows.size() * share / shares; i < rows.size() * (share + 1) / shares;
         ++i) {
      prominences[i] = screen.prominence(sketches[i]);
    }
  });
  return prominences;
}

std::vector<Row> screen_by_beats(View& view, const Harmony& seed, std::span<const Row> rows) {
  std::vector<Row> passing;
  for (const auto [row, prominence] :
       std::views::zip(rows, sketched_prominences(view, seed, rows))) {
    if (prominence >= BeatScreen::passing_prominence) passing.push_back(row);
  }
  return passing;
}

}  // namespace akin
