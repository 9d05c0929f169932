#include "common/features/harmony/notes.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <complex>
#include <numbers>

#include "common/dsp/kernels.h"
#include "common/features/frames/pitch_spectrum.h"

namespace akin {
namespace {

using PitchRow = std::array<float, pitch_bins>;

/// The envelope is smoothed over about an octave, so that it follows timbre and not the key.
constexpr float envelope_width_notes = 6;

/// Whitening lifts a register by at most 40 dB, or an empty one would bring up only noise.
constexpr float envelope_floor = 0.01F;

constexpr float compression = 0.7F;

// Harmony is clearest in the middle register, above the drums and below the overtones.
constexpr float chroma_centre_note = 64;
constexpr float chroma_width_notes = 18;

PitchRow mean_row(const FrameTable& pitch) {
  PitchRow mean{};
  PitchRow row;
  for (std::size_t step = 0; step < pitch.rows(); ++step) {
    pitch.read_row(step, row);
    add_scaled(mean, row, 1.0F / pitch.rows());
  }
  return mean;
}

constexpr float turn = 2 * std::numbers::pi_v<float>;

/// A bin's weight, pointing to where the bin lies within its semitone.
std::complex<float> weight_in(const PitchRow& row, std::size_t bin) {
  return std::polar(row[bin], turn * (bin % bins_per_note - 1.0F) / bins_per_note);
}

/// The circular mean of where, within its semitone, the spectrum's weight lies.
float estimate_tuning(const PitchRow& mean) {
  std::complex<float> direction;
  for (std::size_t bin = 0; bin < pitch_bins; ++bin) direction += weight_in(mean, bin);
  return std::arg(direction) / turn;
}

/// The length of that mean. Low notes are left out, which the STFT cannot place, and loud ones are
/// turned down.
float tuning_clarity_of(const PitchRow& mean) {
  constexpr std::size_t first_note = 18;
  std::complex<float> direction;
  float total = 0;
  for (std::size_t first = first_note * bins_per_note; first < pitch_bins; first += bins_per_note) {
    const float level = std::sqrt(sum(std::span(mean).subspan(first, bins_per_note)));
    if (!std::isnormal(level)) continue;
    for (std::size_t bin = first; bin < first + bins_per_note; ++bin)
      direction += weight_in(mean, bin) / level;
    total += level;
  }
  return total > 0 ? std::min(std::abs(direction) / total, 1.0F) : 0;
}

/// Gathers the bins around each tuned note under a triangle that spans a semitone either way,
/// squared so that what lies between notes counts for little.
class NoteFilter {
 public:
  explicit NoteFilter(float tuning_semitones) {
    for (std::size_t tap = 0; tap < weights_.size(); ++tap) {
      const float distance = (tap - static_cast<float>(reach)) / bins_per_note - tuning_semitones;
      const float triangle = std::max(1 - std::abs(distance), 0.0F);
      weights_[tap] = triangle * triangle;
    }
  }

  NoteRow operator()(const PitchRow& pitch) const {
    std::array<float, pitch_bins + 2 * reach> padded{};
    std::ranges::copy(pitch, padded.begin() + reach);
    NoteRow notes{};
    for (std::size_t note = 0; note < note_count; ++note) {
      for (std::size_t tap = 0; tap < weights_.size(); ++tap) {
        notes[note] += weights_[tap] * padded[note * bins_per_note + 1 + tap];
      }
    }
    return notes;
  }

 private:
  static constexpr std::size_t reach = 3;
  std::array<float, 2 * reach + 1> weights_;
};

/// The gain for each note that flattens the smoothed mean spectrum.
NoteRow whitening_gains(const NoteRow& mean) {
  static const Matrix smoothing = note_smoothing(envelope_width_notes);
  NoteRow envelope;
  for (std::size_t note = 0; note < note_count; ++note)
    envelope[note] = dot(smoothing.row(note), mean);
  const float floor = envelope_floor * std::ranges::max(envelope);
  for (float& value : envelope) value = floor > 0 ? 1 / std::max(value, floor) : 0;
  return envelope;
}

}  // namespace

Notes find_notes(const FrameTable& pitch) {
  const PitchRow mean = mean_row(pitch);
  Notes notes{estimate_tuning(mean), tuning_clarity_of(mean), FrameTable(note_count),
              Matrix(pitch.rows(), pitch_classes)};
  const NoteFilter to_notes(notes.tuning_semitones);
  const NoteRow gains = whitening_gains(to_notes(mean));
  const NoteRow chroma_weights = note_bell(chroma_centre_note, chroma_width_notes);

  PitchRow row;
  for (std::size_t step = 0; step < pitch.rows(); ++step) {
    pitch.read_row(step, row);
    NoteRow strength = to_notes(row);
    multiply(strength, gains, strength);
    raise(strength, compression);
    notes.strength.append(strength);
    std::ranges::copy(fold_octaves(strength, chroma_weights), notes.chroma.row(step).begin());
  }
  return notes;
}

NoteRow note_bell(float centre_note, float width_notes) {
  NoteRow bell;
  for (std::size_t note = 0; note < note_count; ++note) {
    const float deviations = (lowest_note + note - centre_note) / width_notes;
    // Far tails are cut, because arithmetic on subnormal numbers is slow.
    bell[note] = std::abs(deviations) < 6 ? std::exp(-0.5F * deviations * deviations) : 0;
  }
  return bell;
}

Matrix note_smoothing(float width_notes) {
  Matrix smoothing(0, note_count);
  for (std::size_t note = 0; note < note_count; ++note) {
    NoteRow weights = note_bell(lowest_note + note, width_notes);
    scale(weights, 1 / sum(weights));
    smoothing.append(weights);
  }
  return smoothing;
}

std::array<float, pitch_classes> fold_octaves(std::span<const float> notes,
                                              const NoteRow& weights) {
  std::array<float, pitch_classes> classes{};
  for (std::size_t octave = 0; octave < note_count; octave += pitch_classes) {
    for (std::size_t i = 0; i < pitch_classes; ++i)
      classes[i] += weights[octave + i] * notes[octave + i];
  }
  return classes;
}

}  // namespace akin
