#include "common/features/harmony.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <numeric>
#include <span>

#include "common/features/frames.h"
#include "common/features/notes.h"
#include "common/features/rhythm.h"

namespace akin {
namespace {

constexpr std::size_t frames_per_slice = 5 * frames_per_step;
static_assert(slice_seconds ==
              static_cast<double>(frames_per_slice * hop_samples) / sample_rate_hz);

constexpr std::size_t longest_beat_frames = std::numeric_limits<std::uint8_t>::max();

/// Appends the chroma of the frames from `first` up to `end`, given a row for each step.
void append_mean(Chroma& chroma, const Matrix& steps, std::size_t first, std::size_t end) {
  std::array<float, pitch_classes> total{};
  for (std::size_t step = first / frames_per_step;
       step < steps.rows() && step * frames_per_step < end; ++step) {
    const float frames_inside =
        std::min(end, (step + 1) * frames_per_step) - std::max(first, step * frames_per_step);
    for (std::size_t i = 0; i < pitch_classes; ++i) total[i] += frames_inside * steps(step, i);
  }
  const float largest = std::ranges::max(total);
  std::array<std::uint8_t, pitch_classes> row{};
  if (largest > 0) {
    for (std::size_t i = 0; i < pitch_classes; ++i) row[i] = std::lrint(total[i] / largest * 255);
  }
  chroma.append(row);
}

Chroma per_slice(const Matrix& steps) {
  Chroma chroma(0, pitch_classes);
  for (std::size_t first = 0; first < steps.rows() * frames_per_step; first += frames_per_slice) {
    append_mean(chroma, steps, first, first + frames_per_slice);
  }
  return chroma;
}

BeatChroma per_beat(const Matrix& steps, std::span<const double> times, double start_seconds) {
  BeatChroma beats{.chroma = Chroma(0, pitch_classes)};
  if (times.empty()) return beats;
  const auto frame_at = [&](double seconds) -> std::size_t {
    return std::lrint(std::max(seconds - start_seconds, 0.0) * frames_per_second);
  };
  beats.first_frame = frame_at(times.front());
  std::size_t frame = beats.first_frame;
  for (const double seconds : times) {
    // A pause too long for one byte becomes several beats.
    while (frame < frame_at(seconds)) {
      const std::size_t length = std::min(frame_at(seconds) - frame, longest_beat_frames);
      beats.length_frames.push_back(length);
      append_mean(beats.chroma, steps, frame, frame + length);
      frame += length;
    }
  }
  return beats;
}

Chroma read_chroma(const BlockReader& reader, std::string_view name) {
  return {reader.array<std::uint8_t>(name, pitch_classes), pitch_classes};
}

Bytes encode(const BeatChroma& beats) {
  BlockWriter writer;
  writer.add_value("first", beats.first_frame);
  writer.add("lengths", beats.length_frames);
  writer.add("chroma", beats.chroma.values());
  return std::move(writer).finish();
}

BeatChroma decode_beats(ByteView bytes) {
  const BlockReader reader(bytes);
  BeatChroma beats{.first_frame = reader.value<std::uint32_t>("first"),
                   .length_frames = reader.array<std::uint8_t>("lengths"),
                   .chroma = read_chroma(reader, "chroma")};
  BlockReader::require(beats.length_frames.size() == beats.chroma.rows() &&
                           std::ranges::count(beats.length_frames, 0) == 0,
                       "lengths");
  return beats;
}

}  // namespace

Harmony find_harmony(const Frames& frames, const Notes& notes, const Rhythm& rhythm) {
  const bool one_level = rhythm.fast_beat_times == rhythm.beat_times;
  return {.start_seconds = frames.start_seconds,
          .chroma = per_slice(notes.chroma),
          .beats = per_beat(notes.chroma, rhythm.beat_times, frames.start_seconds),
          .fast_beats =
              per_beat(notes.chroma, one_level ? std::span<const double>() : rhythm.fast_beat_times,
                       frames.start_seconds)};
}

double beat_seconds(const Harmony& harmony, const BeatChroma& beats, std::size_t beat) {
  const auto before = std::span(beats.length_frames).first(beat);
  const auto frame = std::accumulate(before.begin(), before.end(), std::size_t{beats.first_frame});
  return harmony.start_seconds + frame / frames_per_second;
}

Bytes encode(const Harmony& harmony) {
  BlockWriter writer;
  writer.add_value("start", harmony.start_seconds);
  writer.add("chroma", harmony.chroma.values());
  writer.add("beats", encode(harmony.beats));
  writer.add("fast_beats", encode(harmony.fast_beats));
  return std::move(writer).finish();
}

Harmony decode_harmony(ByteView bytes) {
  const BlockReader reader(bytes);
  Harmony harmony{.start_seconds = reader.value<double>("start"),
                  .chroma = read_chroma(reader, "chroma"),
                  .beats = decode_beats(reader.bytes("beats")),
                  .fast_beats = decode_beats(reader.bytes("fast_beats"))};
  BlockReader::require(std::isfinite(harmony.start_seconds), "start");
  BlockReader::require(!harmony.chroma.empty(), "chroma");
  return harmony;
}

}  // namespace akin
