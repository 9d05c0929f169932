// usage: synthesise REAL_MUSIC SECONDS FIRST END PART
// Writes synthetic tracks FIRST to END - 1 to a part file, with their numbers as their ids, and
// lists the real songs whose chroma they take in turn.

#include <print>
#include <string>

#include "indexer/bulk/part_file.h"
#include "tests/bench/synthetic_tracks.h"

int main(int /*count*/, char** arguments) {
  using namespace akin;
  const bench::RealMusic music(arguments[1]);
  const bench::SyntheticTracks tracks(music, std::stod(arguments[2]));
  PartWriter part(arguments[5], {});
  const std::size_t end = std::stoul(arguments[4]);
  for (std::size_t number = std::stoul(arguments[3]); number < end; ++number) {
    part.add(UploadedTrack{.analysis = tracks.make(number),
                           .overrides = {.id = std::to_string(number)}});
  }
  part.finish();
  for (const bench::RealMusic::Song& song : music.songs) std::println("{}", song.path);
}
