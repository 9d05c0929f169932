#include "common/fingerprint/bandwidth_output.h"

#include "common/features/frames/bandwidth.h"

namespace akin {
namespace {

class BandwidthExtractor final : public Extractor {
 public:
  void take_original(std::span<const float> samples, int rate_hz) override {
    meter_.push(samples, rate_hz);
  }

  Bytes finish(const SharedFeatures& /*features*/) override {
    BlockWriter writer;
    writer.add_value("hz", static_cast<std::uint16_t>(meter_.bandwidth_hz()));
    return std::move(writer).finish();
  }

 private:
  BandwidthMeter meter_;
};

std::unique_ptr<Extractor> make_extractor(const AnalysisSettings& /*settings*/) {
  return std::make_unique<BandwidthExtractor>();
}

void verify(ByteView value, const AnalysisSettings& /*settings*/) { decode_bandwidth_hz(value); }

}  // namespace

constinit const Output bandwidth_output{"bandwidth", 1, make_extractor, verify};

int decode_bandwidth_hz(ByteView value) { return BlockReader(value).value<std::uint16_t>("hz"); }

}  // namespace akin
