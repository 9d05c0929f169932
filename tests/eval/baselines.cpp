// Measures the papers' own methods beside akin's, with each file as a seed against all the others.
//
//   baselines FOLDER
//
// FOLDER/metadata.csv has the columns path and work, or else path, genre and artist.

#include <algorithm>
#include <functional>
#include <numeric>
#include <print>
#include <vector>

#include "common/compare/sequence.h"
#include "common/core/parallel.h"
#include "common/decode/decoder.h"
#include "common/features/harmony/key.h"
#include "common/fingerprint/analysis.h"
#include "common/fingerprint/melody_output.h"
#include "common/fingerprint/pooled_output.h"
#include "common/match/version.h"
#include "common/model/model.h"
#include "common/worker_program/analyse.h"
#include "tests/eval/baseline_ellis.h"
#include "tests/eval/baseline_gomez.h"
#include "tests/eval/labelled_folder.h"

namespace akin {
namespace {

constexpr std::size_t genre_top = 5;

/// What the methods need of one file.
struct Recording {
  Analysis analysis;
  Pooled classic;
  std::vector<ellis::Beats> levels;
  std::vector<float> spectral;
  std::vector<float> temporal;
  Matrix hpcp;
  Matrix thpcp;
};

Recording read_recording(const std::filesystem::path& path) {
  const Input input = file_input(path);
  FrameAnalyser analyser;
  decode(input, {}, [&](std::span<const float> samples) { analyser.push(samples); });
  const Frames frames = std::move(analyser).finish(0);
  const Notes notes = find_notes(frames.pitch);
  Recording recording{
      .analysis = analyse(input, {}),
      .classic = pooled_in(analyse(input, {FingerprintKind::classic,
                                           recipe_of(FingerprintKind::classic).excerpt})
                               .fingerprint)
                     .value(),
      .spectral = ellis::spectral_features(frames),
      .temporal = ellis::temporal_features(frames),
      .hpcp = gomez::profiles_of(notes)};
  recording.levels = ellis::levels_of(frames, harmony_in(recording.analysis.fingerprint).value());
  recording.thpcp = transposed_down(recording.hpcp, find_key(notes).value_or(Key{}).tonic);
  return recording;
}

/// How close a file is to a seed, by their numbers: higher is closer.
using Score = std::function<float(std::size_t seed, std::size_t other)>;

/// The files other than `seed`, closest first.
std::vector<std::size_t> ranking(std::size_t files, std::size_t seed, const Score& score) {
  std::vector<std::size_t> others(files);
  std::iota(others.begin(), others.end(), 0);
  std::erase(others, seed);
  std::vector<float> scores(files);
  for (const std::size_t other : others) scores[other] = score(seed, other);
  std::ranges::stable_sort(others, std::greater(), [&](std::size_t i) { return scores[i]; });
  return others;
}

void print_result(const LabelledFolder& folder, const char* method, const Score& score) {
  std::vector<float> results(folder.size());
  parallel_for(folder.size(), [&](std::size_t seed) {
    std::vector<std::size_t> others = ranking(folder.size(), seed, score);
    const auto shares = [&](const char* column) {
      return [&, column](std::size_t other) { return folder.agree(seed, other, column); };
    };
    if (folder.has("work")) {
      const auto version = std::ranges::find_if(others, shares("work"));
      results[seed] = version == others.end() ? 0 : 1.0F / (version - others.begin() + 1);
    } else {
      std::erase_if(others, shares("artist"));
      others.resize(std::min(others.size(), genre_top));
      results[seed] = 1.0F * std::ranges::count_if(others, shares("genre")) / genre_top;
    }
  });
  const float mean = sum(results) / results.size();
  if (folder.has("work")) {
    std::println("{:46} version first: {:3} of {}   MRR: {:.2f}", method,
                 std::ranges::count(results, 1.0F), results.size(), mean);
  } else {
    std::println("{:46} top {} in genre: {:.1f}%", method, genre_top, 100 * mean);
  }
}

/// Minus the squared distance, once every feature has the same variance and all together have 1.
Score standardised_distance(const std::vector<Recording>& recordings,
                            std::vector<float> Recording::* features) {
  Matrix rows(0, (recordings.front().*features).size());
  for (const Recording& recording : recordings) rows.append(recording.*features);
  rows = transposed(centred(std::move(rows)));
  normalise_rows(rows);
  Matrix products = column_products(rows);
  scale(products.values(), 1.0F / rows.rows());
  return [products](std::size_t a, std::size_t b) {
    return 2 * products(a, b) - products(a, a) - products(b, b);
  };
}

Score affinity(FingerprintKind kind, const std::vector<Recording>& recordings) {
  std::vector<Pooled> pooled(recordings.size());
  std::ranges::transform(recordings, pooled.begin(), [&](const Recording& recording) {
    return kind == FingerprintKind::classic ? recording.classic
                                            : pooled_in(recording.analysis.fingerprint).value();
  });
  return [points = Model::fit(kind, pooled).embed(pooled)](std::size_t a, std::size_t b) {
    return dot(points.vectors.row(a), points.vectors.row(b)) - points.offsets[a] -
           points.offsets[b];
  };
}

void measure_ellis(const LabelledFolder& folder, const std::vector<Recording>& recordings) {
  Table<ellis::Peaks> peaks(folder.size(), folder.size());
  parallel_for(folder.size(), [&](std::size_t a) {
    for (std::size_t b = 0; b < a; ++b) {
      peaks(a, b) = peaks(b, a) = ellis::correlate(recordings[a].levels, recordings[b].levels);
    }
  });
  const auto peak = [&](float ellis::Peaks::* which) {
    return [&, which](std::size_t a, std::size_t b) { return peaks(a, b).*which; };
  };
  print_result(folder, "Ellis: cross-correlation of chroma", peak(&ellis::Peaks::chroma));
  print_result(folder, "Ellis: cross-correlation of MFCCs", peak(&ellis::Peaks::mfcc));
  print_result(folder, "Ellis: cross-correlation of both", peak(&ellis::Peaks::both));
  print_result(folder, "Ellis: both, with tempo", [&](std::size_t a, std::size_t b) {
    constexpr float highest_peak = 2;
    const bool agree =
        ellis::tempos_agree(recordings[a].analysis.tempo_bpm, recordings[b].analysis.tempo_bpm);
    return peaks(a, b).both + (agree ? highest_peak : 0);
  });
  print_result(folder, "Ellis: both, at the boundary", peak(&ellis::Peaks::at_boundary));

  const Score spectral = standardised_distance(recordings, &Recording::spectral);
  const Score temporal = standardised_distance(recordings, &Recording::temporal);
  print_result(folder, "Ellis: MFCC baseline", spectral);
  print_result(folder, "Ellis: rhythm baseline", temporal);
  print_result(folder, "Ellis: both baselines",
               [&](std::size_t a, std::size_t b) { return spectral(a, b) + temporal(a, b); });
}

void measure_gomez(const LabelledFolder& folder, const std::vector<Recording>& recordings) {
  const auto score = [&](auto similarity, Matrix Recording::* profiles) {
    return [&, similarity, profiles](std::size_t a, std::size_t b) {
      return similarity(recordings[a].*profiles, recordings[b].*profiles);
    };
  };
  print_result(folder, "Gómez: mean HPCP", score(gomez::global_similarity, &Recording::hpcp));
  print_result(folder, "Gómez: mean THPCP", score(gomez::global_similarity, &Recording::thpcp));
  print_result(folder, "Gómez: DTW on HPCP", score(gomez::warped_similarity, &Recording::hpcp));
  print_result(folder, "Gómez: DTW on THPCP", score(gomez::warped_similarity, &Recording::thpcp));
}

void measure_akin(const LabelledFolder& folder, const std::vector<Recording>& recordings) {
  print_result(folder, "akin: sound, without refinement",
               affinity(FingerprintKind::standard, recordings));
  Matrix evidence(folder.size(), folder.size());
  parallel_for(folder.size(), [&](std::size_t a) {
    const Music seed = music_in(recordings[a].analysis.fingerprint).value();
    VersionMatcher matcher(seed);
    for (std::size_t b = 0; b < folder.size(); ++b) {
      evidence(a, b) = matcher.match(music_in(recordings[b].analysis.fingerprint).value()).evidence;
    }
  });
  print_result(folder, "akin: versions, every pair aligned",
               [&](std::size_t a, std::size_t b) { return evidence(a, b); });
}

void run(const LabelledFolder& folder) {
  if (folder.size() < 2) throw Error(Error::Kind::invalid_argument, "list at least two files");
  std::vector<Recording> recordings(folder.size());
  parallel_for(folder.size(),
               [&](std::size_t i) { recordings[i] = read_recording(folder.path(i)); });
  measure_ellis(folder, recordings);
  measure_gomez(folder, recordings);
  print_result(folder, "Saldaña-Ulloa", affinity(FingerprintKind::classic, recordings));
  measure_akin(folder, recordings);
}

}  // namespace
}  // namespace akin

int main(int count, char** arguments) { return akin::measure_folder(count, arguments, akin::run); }
