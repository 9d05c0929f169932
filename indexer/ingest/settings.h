#pragma once

#include <optional>
#include <string>

#include "common/fingerprint/analysis.h"

namespace akin {

/// The settings of a new catalogue or part, with the defaults for what is not given. Throws
/// `invalid_argument` if they do not go together.
AnalysisSettings choose_settings(std::optional<FingerprintKind> kind,
                                 std::optional<Excerpt> excerpt,
                                 const std::optional<PretrainedNetwork>& network);

/// As in "the default fingerprint of whole tracks".
std::string describe(const AnalysisSettings& settings);

/// As in "whole tracks".
std::string describe(const std::optional<Excerpt>& excerpt);

}  // namespace akin
