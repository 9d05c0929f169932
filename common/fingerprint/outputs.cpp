#include <array>
#include <ranges>

#include "common/fingerprint/bandwidth_output.h"
#include "common/fingerprint/extractor.h"
#include "common/fingerprint/harmony_output.h"
#include "common/fingerprint/melody_output.h"
#include "common/fingerprint/peaks_output.h"
#include "common/fingerprint/pooled_output.h"
#include "common/fingerprint/pretrained_output.h"

namespace akin {

Outputs all_outputs() {
  static constexpr std::array outputs = {&pooled_output, &harmony_output,   &melody_output,
                                         &peaks_output,  &bandwidth_output, &pretrained_output};
  return outputs;
}

std::vector<const Output*> outputs_for(const AnalysisSettings& settings) {
  const auto is_made = [&](const Output* output) { return output->is_made_with(settings); };
  return all_outputs() | std::views::filter(is_made) | std::ranges::to<std::vector>();
}

}  // namespace akin
