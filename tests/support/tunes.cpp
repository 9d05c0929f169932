#include "tests/support/tunes.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <random>

#include "common/features/harmony/notes.h"
#include "common/features/rhythm/rhythm.h"

namespace akin::testing {
namespace {

constexpr int beats_per_bar = 4;
constexpr int beats_per_chord = 2;

struct Instrument {
  std::array<float, 6> partials;
  float decay_per_second;
};

Instrument instrument(Timbre timbre) {
  constexpr std::array<Instrument, 4> instruments = {{
      {{1, 0.5F, 0.33F, 0.25F, 0.2F, 0.16F}, 3},  // plucked
      {{1, 0.8F, 0.1F, 0.6F, 0, 0.1F}, 0.3F},     // organ
      {{1, 0, 0.6F, 0, 0.4F, 0}, 0.8F},           // reed
      {{1, 0.15F, 0.05F, 0, 0, 0}, 0.5F},         // flute
  }};
  return instruments.at(static_cast<std::size_t>(timbre));
}

/// The MIDI note that is `degree` steps of the major scale above C2.
int scale_note(int degree) {
  constexpr std::array<int, 7> scale = {0, 2, 4, 5, 7, 9, 11};
  return 36 + 12 * (degree / 7) + scale.at(degree % 7);
}

class Band {
 public:
  Band(const Performance& performance, int beats)
      : performance_(performance),
        beat_seconds_(60 / performance.tempo_bpm),
        signal_(silence(beats * beat_seconds_)) {
    const Instrument voice = instrument(performance.timbre);
    decay_per_sample_ = std::exp(-voice.decay_per_second / sample_rate_hz);
    for (std::size_t i = 0; i < cycle_.size(); ++i) {
      for (std::size_t k = 0; k < voice.partials.size(); ++k) {
        cycle_[i] += voice.partials[k] * std::sin(2 * std::numbers::pi * (k + 1) * i / cycle_size);
      }
    }
  }

  void note(int degree, double beat, double beats, float amplitude) {
    constexpr float fade_samples = 100;
    const double step = note_hz(scale_note(degree) + performance_.semitones) / sample_rate_hz;
    Signal tone = silence(beats * beat_seconds_);
    for (std::size_t i = 0; i < tone.size(); ++i) {
      const float fade = std::min(std::min(i, tone.size() - i) / fade_samples, 1.0F);
      amplitude *= decay_per_sample_;
      tone[i] = amplitude * fade * cycle_[std::lrint(i * step * cycle_size) % cycle_size];
    }
    mix_into(signal_, tone, beat * beat_seconds_);
  }

  void drum(int beat, unsigned sample) {
    Signal hit = noise(0.06, sample, beat % 2 == 0 ? 0.2F : 0.12F);
    for (std::size_t i = 0; i < hit.size(); ++i) hit[i] *= 1 - static_cast<float>(i) / hit.size();
    mix_into(signal_, hit, beat * beat_seconds_);
  }

  Signal finish() && { return std::move(signal_); }

 private:
  static constexpr std::size_t cycle_size = 4096;

  Performance performance_;
  double beat_seconds_;
  float decay_per_sample_;
  std::array<float, cycle_size> cycle_{};
  Signal signal_;
};

void play_chords(Band& band, unsigned seed, int beats, int loop_beats) {
  std::mt19937 random(2 * seed);
  for (int beat = 0; beat < beats; beat += beats_per_chord) {
    if (loop_beats > 0 && beat % loop_beats == 0) random.seed(2 * seed);
    const int root = random() % 7;
    band.note(root, beat, beats_per_chord, 0.08F);
    for (const int interval : {0, 2, 4}) {
      band.note(10 + (root + interval + 4) % 7, beat, beats_per_chord, 0.04F);
    }
  }
}

void play_melody(Band& band, unsigned seed, int beats) {
  constexpr int lowest_degree = 17;
  constexpr int range_degrees = 11;
  std::mt19937 random(2 * seed + 1);
  int position = range_degrees / 2;
  for (int beat = 0; beat < beats; ++beat) {
    const int notes = random() % 4 == 0 ? 2 : 1;
    for (int note = 0; note < notes; ++note) {
      position = (position + range_degrees - 3 + random() % 7) % range_degrees;
      band.note(lowest_degree + position, beat + 1.0 * note / notes, 1.0 / notes, 0.12F);
    }
  }
}

}  // namespace

Signal play(const Tune& tune, const Performance& performance) {
  const int beats = tune.bars * beats_per_bar;
  Band band(performance, beats);
  if (performance.accompaniment)
    play_chords(band, tune.chords_seed.value_or(tune.seed), beats, tune.loop_bars * beats_per_bar);
  if (performance.melody) play_melody(band, tune.seed, beats);
  for (int beat = 0; performance.drums && beat < beats; ++beat)
    band.drum(beat, performance.drum_machine ? beat % 2 : beat);
  return std::move(band).finish();
}

Signal cut(const Signal& signal, double start_seconds, double length_seconds) {
  const auto first = signal.begin() + std::lround(start_seconds * sample_rate_hz);
  return {first, first + std::lround(length_seconds * sample_rate_hz)};
}

std::vector<Signal> degenerate_signals() {
  return {sine(440, 1.1), sine(330, 20), noise(20, 1), Signal(5 * sample_rate_hz, 0.5F)};
}

Music music_of(std::span<const float> signal) {
  const Frames frames = frames_of(signal);
  const Notes notes = find_notes(frames.pitch);
  return {find_harmony(frames, notes, find_rhythm(frames)), find_melody(notes)};
}

Harmony harmony_of(std::span<const float> signal) { return music_of(signal).harmony; }

}  // namespace akin::testing
