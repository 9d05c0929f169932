#include "common/features/harmony/melody.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "common/dsp/kernels.h"
#include "common/features/harmony/salience.h"

namespace akin {
namespace {

/// Salience is raised to this power, which leaves each step two or three notes.
constexpr float contrast = 2.5F;

constexpr float width_notes = 10;

/// So that an hours-long mix takes little memory.
constexpr std::size_t batch_steps = 100 * steps_per_slice;

/// Both halves of a slice have its middle step.
constexpr std::size_t steps_per_half = (steps_per_slice + 1) / 2;

/// Gives each step the same say, however loud it is.
void sharpen(Matrix& salience) {
  for (std::size_t step = 0; step < salience.rows(); ++step) {
    const float top = std::ranges::max(salience.row(step));
    scale(salience.row(step), std::isnormal(top) ? 1 / top : 0);
  }
  raise(salience.values(), contrast);
}

std::array<float, pitch_classes> half_from(const Matrix& salience, std::size_t first) {
  static_assert(lowest_melody_note % pitch_classes == 0);
  std::array<float, pitch_classes> classes{};
  for (std::size_t step = first; step < std::min(first + steps_per_half, salience.rows()); ++step) {
    for (std::size_t note = 0; note < melody_notes; ++note)
      classes[note % pitch_classes] += salience(step, note);
  }
  return classes;
}

}  // namespace

Melody find_melody(const Notes& notes) {
  Melody melody{{0, pitch_classes}, {0, pitch_classes}, notes.tuning_clarity};
  for (std::size_t first = 0; first < notes.strength.rows(); first += batch_steps) {
    Matrix salience = melody_salience(notes, first, batch_steps, width_notes);
    sharpen(salience);
    for (std::size_t step = 0; step < salience.rows(); step += steps_per_slice) {
      append_scaled(melody.early, half_from(salience, step), coarse_levels);
      append_scaled(melody.late, half_from(salience, step + steps_per_half - 1), coarse_levels);
    }
  }
  return melody;
}

Bytes encode(const Melody& melody) {
  BlockWriter writer;
  writer.add("halves", pack_coarse(melody.early.values(), melody.late.values()));
  writer.add_value("clarity", melody.tuning_clarity);
  return std::move(writer).finish();
}

Melody decode_melody(ByteView bytes) {
  const BlockReader reader(bytes);
  auto [early, late] =
      unpack_coarse({reader.array<std::uint8_t>("halves", pitch_classes), pitch_classes});
  const auto clarity = reader.value<float>("clarity");
  BlockReader::require(!early.empty(), "halves");
  BlockReader::require(clarity >= 0 && clarity <= 1, "clarity");
  return {std::move(early), std::move(late), clarity};
}

}  // namespace akin
