#include "common/fingerprint/peaks_output.h"

#include "common/features/landmarks/peak_picker.h"

namespace akin {
namespace {

class PeakExtractor final : public Extractor {
 public:
  void take_spectrum(std::span<const float> power) override { picker_.push(power); }

  Bytes finish(const SharedFeatures& features) override {
    const Frames& frames = features.frames;
    Constellation constellation{frames.start_seconds,
                                static_cast<std::int32_t>(frames.bands.rows())};
    const std::vector<Peak> peaks = std::move(picker_).finish();
    for (Peak peak :
         peaks_between(peaks, frames.skipped_frames, frames.skipped_frames + frames.bands.rows())) {
      peak.frame -= frames.skipped_frames;
      constellation.peaks.push_back(peak);
    }
    return encode(constellation);
  }

 private:
  PeakPicker picker_{stored_peaks_per_second};
};

std::unique_ptr<Extractor> make_extractor(const AnalysisSettings& /*settings*/) {
  return std::make_unique<PeakExtractor>();
}

void verify(ByteView value, const AnalysisSettings& /*settings*/) { decode_constellation(value); }

}  // namespace

constinit const Output peaks_output{"peaks", 1, make_extractor, verify};

}  // namespace akin
