#pragma once

#include <cstdint>
#include <filesystem>
#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "common/catalog/catalog.h"

// Reading tracks. Lists of rows are in rising order, which is the order of arrival.

namespace akin {

struct Track {
  Row row = 0;
  std::string id;
  std::filesystem::path path;
  bool is_upload = false;    ///< The track came through the API, so its path is never opened.
  int cue_number = 0;        ///< Among a cue sheet's entries for the file, or 0 for a whole file.
  double start_seconds = 0;  ///< Of that entry.
  std::uint64_t audio_hash = 0;
  std::string codec;
  std::int64_t bit_rate = 0;
  bool damaged = false;
  double duration_seconds = 0;
  double tempo_bpm = 0;
  std::string key;
  Tags metadata;  ///< The values that the caller gave, over the file's tags and any descriptors.

  /// Empty if the track has no such value.
  std::string value(std::string_view name) const;
};

/// An analysed file as a track, with no row, id or path.
Track to_track(const Analysis& analysis);

bool has_row(Catalog& catalog, Row row);

/// Throws `not_found`.
Track read_track(Catalog& catalog, Row row);

/// Only the values that the caller gave.
Tags read_metadata_overrides(Catalog& catalog, Row row);

/// Only those from its file.
Tags read_tags(Catalog& catalog, Row row);

std::size_t count_tracks(Catalog& catalog);

constexpr std::size_t no_limit = std::numeric_limits<std::int64_t>::max();

std::vector<Row> list_rows(Catalog& catalog, Row after = 0, std::size_t limit = no_limit);

std::optional<Row> find_by_id(Catalog& catalog, const std::string& id);
std::vector<Row> find_uploads_by_path(Catalog& catalog, const std::string& label);
std::vector<Row> find_by_audio(Catalog& catalog, std::uint64_t audio_hash);

}  // namespace akin
