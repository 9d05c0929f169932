#include "common/fingerprint/melody_output.h"

namespace akin {
namespace {

class MelodyExtractor final : public Extractor {
 public:
  Bytes finish(const SharedFeatures& features) override {
    return encode(find_melody(features.notes));
  }
};

std::unique_ptr<Extractor> make_extractor(const AnalysisSettings& /*settings*/) {
  return std::make_unique<MelodyExtractor>();
}

void verify(ByteView value, const AnalysisSettings& /*settings*/) { decode_melody(value); }

}  // namespace

constinit const Output melody_output{"melody", 1, make_extractor, verify};

}  // namespace akin
