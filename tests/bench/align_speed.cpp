// Times the local alignment of the first four minutes of each named file with those of each other.

#include <ctime>
#include <print>
#include <span>
#include <vector>

#include "common/dsp/local_aligner.h"
#include "common/fingerprint/analysis.h"
#include "common/fingerprint/melody_output.h"
#include "common/match/profile.h"
#include "common/worker_program/analyse.h"

int main(int count, char** arguments) {
  using namespace akin;
  std::vector<Matrix> profiles;
  for (const char* path : std::span(arguments, count).subspan(1)) {
    const Analysis analysis = analyse(file_input(path), {.excerpt = Excerpt{0, 240}});
    profiles.push_back(profile_of(music_in(analysis.fingerprint).value()));
  }

  constexpr int rounds = 20;
  LocalAligner aligner;
  const std::clock_t start = std::clock();
  for (int round = 0; round < rounds; ++round) {
    for (const Matrix& a : profiles) {
      for (const Matrix& b : profiles) {
        aligner.compare(a, b, 1);
        aligner.align({1, 1});
      }
    }
  }
  const double milliseconds = 1e3 * (std::clock() - start) / CLOCKS_PER_SEC;
  std::println("aligning two 4-minute songs: {:.2f} ms",
               milliseconds / (rounds * profiles.size() * profiles.size()));
}
