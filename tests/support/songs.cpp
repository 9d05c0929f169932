#include "tests/support/songs.h"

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

}  // namespace akin::testing
