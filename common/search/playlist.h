#pragma once

#include <span>
#include <vector>

#include "common/search/mixing.h"
#include "common/search/similar.h"

// Both kinds of playlist hold `options.count` tracks if that many are allowed.

namespace akin {

/// The first seed, if it is in the catalogue and the options allow it, then tracks like the seeds.
/// Each is followed by the closest of those left or, with `mixing`, by the best that can follow it.
std::vector<Row> make_radio(View& view, std::span<const Seed> seeds, const SimilarOptions& options,
                            const Mixing& mixing = {});

/// The seed's track, or for outside audio a copy of it, if the catalogue has one.
std::optional<Row> find_own_track(View& view, const Seed& seed);

/// `from`, then the tracks nearest to even steps along the way, then `to`. The ends are there
/// whatever the options say, if they have tracks of their own. The count is at least 2. Throws
/// `conflict` if `mixing` leaves no way from one to the other.
std::vector<Row> make_path(View& view, const Seed& from, const Seed& to,
                           const SimilarOptions& options, const Mixing& mixing = {});

}  // namespace akin
