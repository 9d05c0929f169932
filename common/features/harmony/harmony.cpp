#include "common/features/harmony/harmony.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <numeric>
#include <span>

#include "common/dsp/kernels.h"
#include "common/dsp/linear_algebra.h"
#include "common/features/frames/frames.h"
#include "common/features/harmony/band_levels.h"
#include "common/features/harmony/notes.h"
#include "common/features/rhythm/rhythm.h"

namespace akin {
namespace {

constexpr std::size_t longest_beat_frames = std::numeric_limits<std::uint8_t>::max();

struct Register {
  float centre_note;
  float width_notes;
  int levels;
};

// Bass line, chords and melody survive a new arrangement separately, so each has its own chroma.
constexpr Register bass_register{44, 6, coarse_levels};
constexpr Register middle_register{62, 12, 256};
constexpr Register treble_register{78, 8, coarse_levels};

/// A note that sounds throughout a track, such as a drone or a tuned drum, is turned down this far.
constexpr float steady_note_exponent = 0.4F;

/// Each note is measured against those this near, so that a quiet part counts beside a loud one.
constexpr float neighbourhood_notes = 4;

/// Neither correction lifts what is weaker than this share of the track's mean strength.
constexpr float noise_share = 0.1F;

Matrix notes_per_slice(const FrameTable& strength) {
  Matrix slices((strength.rows() + steps_per_slice - 1) / steps_per_slice, note_count);
  NoteRow row;
  for (std::size_t step = 0; step < strength.rows(); ++step) {
    strength.read_row(step, row);
    add_scaled(slices.row(step / steps_per_slice), row);
  }
  return slices;
}

/// Takes out what belongs to the mix and not to the music: see the constants above.
void even_out(Matrix& slices) {
  const auto noise_floor = [&] {
    return noise_share * sum(slices.values()) / slices.values().size();
  };
  float floor = noise_floor();
  if (!std::isnormal(floor)) return;
  std::vector<float> gains = column_means(slices);
  for (float& gain : gains) gain = std::pow(gain + floor, -steady_note_exponent);
  for (std::size_t slice = 0; slice < slices.rows(); ++slice) {
    multiply(slices.row(slice), gains, slices.row(slice));
  }

  static const Matrix smoothing = note_smoothing(neighbourhood_notes);
  const Matrix around = row_products(slices, smoothing);
  floor = noise_floor();
  std::ranges::transform(slices.values(), around.values(), slices.values().begin(),
                         [floor](float note, float others) { return note / (others + floor); });
}

Chroma chroma_of(const Matrix& slices, const Register& range) {
  const NoteRow weights = note_bell(range.centre_note, range.width_notes);
  Chroma chroma(0, pitch_classes);
  for (std::size_t slice = 0; slice < slices.rows(); ++slice) {
    append_scaled(chroma, fold_octaves(slices.row(slice), weights), range.levels);
  }
  return chroma;
}

/// The chroma of the frames from `first` up to `end`, given a row for each step.
std::array<float, pitch_classes> chroma_between(const Matrix& steps, std::size_t first,
                                                std::size_t end) {
  std::array<float, pitch_classes> total{};
  for (std::size_t step = first / frames_per_step;
       step < steps.rows() && step * frames_per_step < end; ++step) {
    const float frames_inside =
        std::min(end, (step + 1) * frames_per_step) - std::max(first, step * frames_per_step);
    for (std::size_t i = 0; i < pitch_classes; ++i) total[i] += frames_inside * steps(step, i);
  }
  return total;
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
      append_scaled(beats.chroma, chroma_between(steps, frame, frame + length));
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
  Matrix slices = notes_per_slice(notes.strength);
  even_out(slices);
  return {.start_seconds = frames.start_seconds,
          .chroma = chroma_of(slices, middle_register),
          .bass = chroma_of(slices, bass_register),
          .treble = chroma_of(slices, treble_register),
          .levels = band_levels(frames.bands, slices_per_level * steps_per_slice * frames_per_step),
          .beats = per_beat(notes.chroma, rhythm.beat_times, frames.start_seconds),
          .fast_beats =
              per_beat(notes.chroma, one_level ? std::span<const double>() : rhythm.fast_beat_times,
                       frames.start_seconds)};
}

std::vector<double> beat_seconds(const BeatChroma& beats, std::size_t first, std::size_t count) {
  const std::span lengths(beats.length_frames);
  double frame = std::accumulate(lengths.begin(), lengths.begin() + first, 1.0 * beats.first_frame);
  std::vector<double> seconds{frame / frames_per_second};
  seconds.reserve(count + 1);
  for (const int length : lengths.subspan(first, count)) {
    frame += length;
    seconds.push_back(frame / frames_per_second);
  }
  return seconds;
}

Bytes encode(const Harmony& harmony) {
  BlockWriter writer;
  writer.add_value("start", harmony.start_seconds);
  writer.add("chroma", harmony.chroma.values());
  writer.add("outer", pack_coarse(harmony.bass.values(), harmony.treble.values()));
  writer.add("levels", harmony.levels.values());
  writer.add("beats", encode(harmony.beats));
  writer.add("fast_beats", encode(harmony.fast_beats));
  return std::move(writer).finish();
}

Harmony decode_harmony(ByteView bytes) {
  const BlockReader reader(bytes);
  auto [bass, treble] = unpack_coarse(read_chroma(reader, "outer"));
  Harmony harmony{.start_seconds = reader.value<double>("start"),
                  .chroma = read_chroma(reader, "chroma"),
                  .bass = std::move(bass),
                  .treble = std::move(treble),
                  .levels = {reader.array<std::uint8_t>("levels", level_bands), level_bands},
                  .beats = decode_beats(reader.bytes("beats")),
                  .fast_beats = decode_beats(reader.bytes("fast_beats"))};
  BlockReader::require(std::isfinite(harmony.start_seconds), "start");
  BlockReader::require(!harmony.chroma.empty(), "chroma");
  BlockReader::require(harmony.bass.rows() == harmony.chroma.rows(), "outer");
  BlockReader::require(
      harmony.levels.rows() == (harmony.chroma.rows() + slices_per_level - 1) / slices_per_level,
      "levels");
  return harmony;
}

}  // namespace akin
