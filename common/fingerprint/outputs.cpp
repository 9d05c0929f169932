#include <array>

#include "common/fingerprint/extractor.h"
#include "common/fingerprint/harmony_output.h"
#include "common/fingerprint/pooled_output.h"

namespace akin {

Outputs all_outputs() {
  static constexpr std::array outputs = {&pooled_output, &harmony_output};
  return outputs;
}

}  // namespace akin
