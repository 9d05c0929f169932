#pragma once

#include <span>

#include "common/audio/input.h"
#include "common/compare/detail.h"
#include "common/fingerprint/analysis.h"
#include "common/fingerprint/survey.h"

// Decoding joined to analysis. Each call throws as `decode` does, and `bad_audio` for silence.

namespace akin {

/// `input` as one track.
Analysis analyse(const Input& input, const AnalysisSettings& settings);

/// Decodes `input` once, and analyses the cue entry from each of `starts_seconds`, which rise, to
/// the next or the end. With none, the file is one track. An entry has its own duration, excerpt
/// and hash, and times that count from the start of the file. It throws only if no entry is usable.
FileAnalysis analyse_file(const Input& input, const AnalysisSettings& settings,
                          std::span<const double> starts_seconds);

Detail find_detail(const Input& input, const Excerpt& excerpt);

/// Throws as `decode` does.
Survey survey(const Input& input);

}  // namespace akin
