// usage: resemblance REAL_MUSIC
// Sets synthetic tracks beside as many real ones: how near their neighbours are, and how much
// evidence of being a version unrelated songs show.

#include <algorithm>
#include <array>
#include <format>
#include <functional>
#include <print>
#include <string_view>

#include "common/fingerprint/melody_output.h"
#include "common/fingerprint/pooled_output.h"
#include "common/match/version.h"
#include "tests/bench/synthetic_tracks.h"

namespace {

using namespace akin;
using namespace akin::bench;

void print_row(std::string_view name, const std::vector<float>& values) {
  const std::array shares = {0.1F, 0.5F, 0.9F, 0.99F};
  std::print("| {} |", name);
  for (const float value : column_quantiles(Matrix(values, 1), shares)) {
    std::print(" {:.2f} |", value);
  }
  std::println();
}

void print_neighbours(std::string_view name, std::span<const Pooled> clips) {
  const Model model = Model::fit(FingerprintKind::standard, clips);
  const Matrix vectors = model.embed(clips).vectors;
  Matrix cosines = row_products(vectors, vectors);
  for (const std::size_t rank : {1, 10, 100}) {
    std::vector<float> values;
    for (std::size_t clip = 0; clip < clips.size(); ++clip) {
      std::ranges::sort(cosines.row(clip), std::greater());
      values.push_back(cosines(clip, rank));
    }
    print_row(
        std::format("Cosine with neighbour {}: {} ({} components)", rank, name, model.dimensions()),
        values);
  }
}

/// Each real song against `other(i)`, for some numbers `i` of other songs.
void print_evidence(std::string_view name, const RealMusic& music,
                    const std::function<Music(std::size_t)>& other) {
  constexpr std::size_t pairs_per_song = 20;
  const std::size_t songs = music.songs.size();
  Random random(1);
  std::vector<float> values;
  for (std::size_t song = 0; song < songs; ++song) {
    VersionMatcher matcher(music.songs[song].music);
    for (std::size_t pair = 0; pair < pairs_per_song; ++pair) {
      values.push_back(
          matcher.match(other(song * (songs + 1) + 1 + random() % (songs - 1))).evidence);
    }
  }
  print_row(std::format("Evidence of a version: {}", name), values);
}

}  // namespace

int main(int /*count*/, char** arguments) {
  const RealMusic music(arguments[1]);
  const SyntheticTracks synthetic(music, 240);
  std::vector<Pooled> real;
  std::vector<Pooled> drawn;
  for (const std::size_t clip : music.first_clips) {
    real.push_back(music.clips[clip]);
    drawn.push_back(
        pooled_in(synthetic.make(2 * drawn.size()).fingerprint).value());  // Copies are odd.
  }
  std::println("{} clips, {} songs\n", real.size(), music.songs.size());
  std::println("| Quantile | 10% | 50% | 90% | 99% |\n|---|---|---|---|---|");
  print_neighbours("real", real);
  print_neighbours("synthetic", drawn);
  print_evidence("real", music,
                 [&](std::size_t i) { return music.songs[i % music.songs.size()].music; });
  print_evidence("synthetic", music,
                 [&](std::size_t i) { return music_in(synthetic.make(i).fingerprint).value(); });
}
