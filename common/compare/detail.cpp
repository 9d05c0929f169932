#include "common/compare/detail.h"

#include <algorithm>
#include <cmath>

#include "common/dsp/levels.h"
#include "common/dsp/linear_algebra.h"
#include "common/features/rhythm/beat_pattern.h"
#include "common/features/rhythm/rhythm.h"

namespace akin {
namespace {

/// About the width of a page, in pixels.
constexpr std::size_t max_spectrogram_rows = 1200;
constexpr float spectrogram_range_db = 70;

Table<std::uint8_t> spectrogram_of(const FrameTable& bands) {
  const std::size_t rows = std::min(bands.rows(), max_spectrogram_rows);
  Matrix means(0, mel_bands);
  for (std::size_t row = 0; row < rows; ++row) {
    const std::size_t first = row * bands.rows() / rows;
    means.append(column_means(bands.read(first, (row + 1) * bands.rows() / rows - first)));
  }
  const float top_db = std::ranges::max(means.values());
  return to_levels(means, top_db - spectrogram_range_db, top_db);
}

}  // namespace

Detail find_detail(const Frames& frames) {
  const Notes notes = find_notes(frames.pitch);
  return {.start_seconds = frames.start_seconds,
          .contour = find_contour(notes),
          .melody = find_melody(notes),
          .beat_pattern = find_beat_pattern(frames, find_rhythm(frames).beat_times),
          .pauses = find_pauses(frames),
          .spectrogram = spectrogram_of(frames.bands)};
}

Bytes encode(const Detail& detail) {
  BlockWriter writer;
  writer.add_value("hash", detail.audio_hash);
  writer.add_value("start", detail.start_seconds);
  writer.add("contour", detail.contour);
  writer.add("melody", encode(detail.melody));
  writer.add("beat_pattern", detail.beat_pattern.values());
  writer.add_value("pauses", detail.pauses);
  writer.add("spectrogram", detail.spectrogram.values());
  return std::move(writer).finish();
}

Detail decode_detail(ByteView bytes) {
  const BlockReader reader(bytes);
  constexpr std::size_t lags = pattern_beats * subdivisions_per_beat;
  Detail detail{.audio_hash = reader.value<std::uint64_t>("hash"),
                .start_seconds = reader.value<double>("start"),
                .contour = reader.array<std::uint8_t>("contour"),
                .melody = decode_melody(reader.bytes("melody")),
                .beat_pattern = {reader.array<float>("beat_pattern", lags), lags},
                .pauses = reader.value<Pauses>("pauses"),
                .spectrogram = {reader.array<std::uint8_t>("spectrogram", mel_bands), mel_bands}};
  BlockReader::require(!detail.contour.empty(), "contour");
  return detail;
}

}  // namespace akin
