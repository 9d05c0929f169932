#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "common/catalog/copies.h"
#include "common/match/recording.h"
#include "common/search/seed.h"

namespace akin {

/// A shorter part of a track is an excerpt, and no song of its own.
constexpr double min_song_seconds = 20;

/// Nothing if the track lacks the harmony.
std::optional<Recording> read_recording(Catalog& catalog, Row row);

/// Searches the indexes for other tracks that share the recording of the track at `row`.
std::vector<CopyLink> find_copy_links(View& view, Row row);

enum class Kin : std::uint8_t {
  copies,     ///< Whole copies.
  relatives,  ///< Those, and other releases and excerpts.
};

/// The tracks that have the seed's recording, with those that have its very audio first. Outside
/// audio, or a track too new to have been linked, is checked against those that sound most like it,
/// so that no further index is opened.
std::vector<Row> kin_of(View& view, const Seed& seed, Kin kin);

}  // namespace akin
