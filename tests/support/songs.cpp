#include "tests/support/songs.h"

#include "common/fingerprint/analyser.h"
#include "common/fingerprint/harmony_output.h"
#include "common/fingerprint/peaks_output.h"
#include "common/worker_program/analyse.h"
#include "tests/support/audio_files.h"

namespace akin::testing {

Signal song(unsigned number, int bars) {
  return play({.seed = number, .bars = bars},
              {.timbre = static_cast<Timbre>(number % 4), .tempo_bpm = 104.0 + number * 7 % 32});
}

Analysis analysis_of(const Signal& signal, const AnalysisSettings& settings) {
  const TemporaryFolder folder;
  return analyse(file_input(write_wav(folder / "signal.wav", {signal})), settings);
}

Recording recording_of(const Signal& signal) {
  Analyser analyser({});
  analyser.push(signal);
  const Fingerprint fingerprint = std::move(analyser).finish(0).fingerprint;
  return {*harmony_in(fingerprint), constellation_in(fingerprint)};
}

}  // namespace akin::testing
