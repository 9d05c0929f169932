#include "common/search/track_screen.h"

#include "common/catalog/fingerprints.h"
#include "common/snapshot/snapshot.h"

namespace akin {

std::vector<Row> screen_by_beats(View& view, const Harmony& seed, std::span<const Row> rows) {
  // Looking all of them up first lets their trips to memory overlap.
  std::vector<std::optional<ByteView>> stored;
  for (const Row row : rows) {
    if (stored.emplace_back(view.snapshot.beat_sketch(row)))
      __builtin_prefetch(stored.back()->data());
  }
  BeatScreen screen(seed);
  BeatSketcher sketcher;
  std::vector<Row> passing;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const std::optional<Harmony> harmony =
        stored[i] ? std::nullopt : read_harmony(view.catalog, rows[i]);
    if (screen.passes(harmony ? ByteView(sketcher.sketch(*harmony))
                              : stored[i].value_or(ByteView())))
      passing.push_back(rows[i]);
  }
  return passing;
}

}  // namespace akin
