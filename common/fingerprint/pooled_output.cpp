#include "common/fingerprint/pooled_output.h"

namespace akin {
namespace {

class PooledExtractor final : public Extractor {
 public:
  explicit PooledExtractor(FingerprintKind kind) : recipe_(recipe_of(kind)) {}

  Bytes finish(const SharedFeatures& features) override {
    return encode(recipe_.pool(features.frames, features.notes, features.rhythm, features.key));
  }

 private:
  const KindRecipe& recipe_;
};

std::unique_ptr<Extractor> make_extractor(const AnalysisSettings& settings) {
  return std::make_unique<PooledExtractor>(settings.kind);
}

void verify(ByteView value, const AnalysisSettings& settings) {
  const Pooled pooled = decode_pooled(value);
  for (const BlockStatistics& block : recipe_of(settings.kind).statistics) {
    require_block(pooled, block.name, block.means.size());
  }
}

}  // namespace

constinit const Output pooled_output{"pooled", 1, make_extractor, verify};

}  // namespace akin
