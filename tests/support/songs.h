#pragma once

#include "common/fingerprint/analysis.h"
#include "common/match/recording.h"
#include "tests/support/tunes.h"

namespace akin::testing {

/// A short piece. Each number gives another tune, and numbers four apart share an instrument.
Signal song(unsigned number, int bars = 4);

Analysis analysis_of(const Signal& signal, const AnalysisSettings& settings = {});

Recording recording_of(const Signal& signal);

}  // namespace akin::testing
