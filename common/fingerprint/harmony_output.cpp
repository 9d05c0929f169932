#include "common/fingerprint/harmony_output.h"

namespace akin {
namespace {

class HarmonyExtractor final : public Extractor {
 public:
  Bytes finish(const SharedFeatures& features) override {
    return encode(find_harmony(features.frames, features.notes, features.rhythm));
  }
};

std::unique_ptr<Extractor> make_extractor(const AnalysisSettings& /*settings*/) {
  return std::make_unique<HarmonyExtractor>();
}

void verify(ByteView value, const AnalysisSettings& /*settings*/) { decode_harmony(value); }

}  // namespace

constinit const Output harmony_output{"harmony", 1, make_extractor, verify};

}  // namespace akin
