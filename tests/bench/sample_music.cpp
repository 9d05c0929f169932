// usage: sample_music OUT FILE...
// Analyses real music for synthetic tracks to be modelled on: clips of each file, and whole songs.

#include <algorithm>
#include <fstream>
#include <span>
#include <vector>

#include "common/core/error.h"
#include "common/core/parallel.h"
#include "common/fingerprint/analysis.h"
#include "common/fingerprint/melody_output.h"
#include "common/fingerprint/peaks_output.h"
#include "common/fingerprint/pooled_output.h"
#include "common/worker_program/analyse.h"

namespace {

using namespace akin;

constexpr double clip_seconds = 30;
constexpr double min_song_seconds = 90;

/// So that long pieces do not outweigh the rest.
constexpr int max_clips = 6;

Bytes sample(const char* path) {
  BlockWriter blocks;
  try {
    const Analysis whole = analyse(file_input(path), {});
    const double seconds = whole.audio.duration_seconds;
    if (seconds >= min_song_seconds) {
      for (const Output* output : {&harmony_output, &melody_output, &peaks_output})
        blocks.add(output->name, whole.fingerprint.at(output));
    }
    const int clips = std::min<int>(seconds / clip_seconds, max_clips);
    for (int clip = 0; clip < clips; ++clip) {
      const Excerpt excerpt{seconds * clip / clips, clip_seconds};
      blocks.add(
          "clip",
          encode(pooled_in(analyse(file_input(path), {.excerpt = excerpt}).fingerprint).value()));
    }
  } catch (const Error& error) {
    if (error.kind() != Error::Kind::bad_audio) throw;
  }
  return std::move(blocks).finish();
}

}  // namespace

int main(int count, char** arguments) {
  const std::span paths = std::span(arguments, count).subspan(2);
  std::vector<Bytes> pieces(paths.size());
  parallel_for(paths.size(), [&](std::size_t i) { pieces[i] = sample(paths[i]); });
  BlockWriter blocks;
  for (std::size_t i = 0; i < paths.size(); ++i) blocks.add(paths[i], pieces[i]);
  const Bytes bytes = std::move(blocks).finish();
  std::ofstream file(arguments[1], std::ios::binary);
  return file.write(reinterpret_cast<const char*>(bytes.data()), bytes.size()).flush() ? 0 : 1;
}
