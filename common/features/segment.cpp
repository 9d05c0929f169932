#include "common/features/segment.h"

#include <algorithm>

#include "common/dsp/kernels.h"
#include "common/dsp/linear_algebra.h"
#include "common/dsp/statistics.h"
#include "common/features/frames.h"
#include "common/features/mfcc.h"
#include "common/features/notes.h"

namespace akin {
namespace {

/// What lies this far under the track's level says more about the codec than about the music.
constexpr float floor_db = -60;

constexpr std::size_t cepstrum_size = 24;

}  // namespace

Segment::Segment(const Frames& frames, const Notes& notes, int tonic, std::size_t first_step,
                 std::size_t steps)
    : bands_db(frames.bands.read(first_step * frames_per_step, steps * frames_per_step)),
      contrast(frames.contrast.read(first_step, steps)),
      strength(notes.strength.read(first_step, steps)),
      chroma(row_range(notes.chroma, first_step, steps)) {
  const float level_db = frames.level_db;
  for (float& value : bands_db.values()) value = std::max(value - level_db, floor_db);
  cepstra = mfcc(bands_db, cepstrum_size);
  for (std::size_t step = 0; step < steps; ++step) {
    std::ranges::rotate(chroma.row(step), chroma.row(step).begin() + tonic);
  }
  normalise_rows(chroma);
}

Matrix band_series(const Matrix& bands, std::size_t count) {
  const std::size_t width = bands.columns() / count;
  Matrix weights(count, bands.columns());
  for (std::size_t band = 0; band < bands.columns(); ++band) {
    weights(band / width, band) = 1.0F / width;
  }
  return row_products(weights, bands);
}

Matrix differences(const Matrix& frames, std::size_t lag) {
  Matrix later = row_range(frames, lag, frames.rows() - lag);
  add_scaled(later.values(), frames.values().first(later.values().size()), -1);
  return later;
}

}  // namespace akin
