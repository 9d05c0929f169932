#include "common/fingerprint/analyser.h"

#include <gmock/gmock.h>

#include "tests/support/songs.h"

namespace akin::testing {
namespace {

/// Counts what it is shown: samples, spectra, and the frames that were kept.
class Counter final : public Extractor {
 public:
  void take_samples(std::span<const float> samples) override { counts_[0] += samples.size(); }
  void take_spectrum(std::span<const float> power) override {
    counts_[1] += power.size() / spectrum_bins;
  }
  Bytes finish(const SharedFeatures& features) override {
    counts_[2] = features.frames.skipped_frames + features.frames.bands.rows();
    BlockWriter writer;
    writer.add("counts", counts_);
    return std::move(writer).finish();
  }

 private:
  std::array<std::size_t, 3> counts_{};
};

TEST(Analyser, ShowsAnExtractorTheWholeStream) {
  const Output counts{"counts", 1, [](const AnalysisSettings&) -> std::unique_ptr<Extractor> {
                        return std::make_unique<Counter>();
                      }};
  const Signal signal = song(1);
  Analyser analyser({}, std::array{&counts});
  for (const auto piece : signal | std::views::chunk(1000)) analyser.push(piece);
  const Fingerprint fingerprint = std::move(analyser).finish(0).fingerprint;

  ASSERT_EQ(fingerprint.size(), 1);
  const auto seen = BlockReader(fingerprint.at(&counts)).array<std::size_t>("counts");
  EXPECT_EQ(seen[0], signal.size());
  EXPECT_NEAR(seen[1], 1.0 * signal.size() / hop_samples, 2);
  EXPECT_LE(seen[2], seen[1]);
}

TEST(Output, HasAKeyForEachVersion) {
  EXPECT_EQ((Output{"melody", 1}.key()), "melody");
  EXPECT_EQ((Output{"melody", 2}.key()), "melody_2");
}

}  // namespace
}  // namespace akin::testing
