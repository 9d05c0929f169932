#pragma once

#include <span>
#include <vector>

#include "common/features/harmony/harmony.h"
#include "common/snapshot/searcher.h"

namespace akin {

/// The `BeatScreen::prominence` of each of `rows` with `seed`.
std::vector<float> sketched_prominences(View& view, const Harmony& seed, std::span<const Row> rows);

/// Those of `rows` that pass the `BeatScreen` of `seed`, in the same order.
std::vector<Row> screen_by_beats(View& view, const Harmony& seed, std::span<const Row> rows);

}  // namespace akin
