// Measures refinement, stock progressions and the cost of a match, pair by pair through
// common/match.
//
//   match_eval DATA SETS CACHE [MEASURE...]
//
// DATA holds the folders covers, genres and genres-short, and SETS is what make_match_sets.py
// wrote. Each folder has a metadata.csv that begins with the column path. Analysed tracks are kept
// in CACHE, which must be emptied when the analysis changes.

#include <algorithm>
#include <cmath>
#include <ctime>
#include <exception>
#include <format>
#include <map>
#include <print>
#include <string>
#include <vector>

#include "common/match/refiner.h"
#include "common/match/verdict.h"
#include "common/match/version.h"
#include "tests/eval/match_library.h"

namespace akin::eval {
namespace {

double cpu_microseconds() { return 1e6 * std::clock() / CLOCKS_PER_SEC; }

bool is_version(const VersionMatch& match, std::size_t tracks) {
  return finding_on(match, tracks).is_version();
}

/// Calls `visit(seed, other, refinement)` for each ordered pair, and prints what one costs.
template <typename Visit>
void refine_pairs(const Tracks& tracks, const Visit& visit) {
  std::vector<Bytes> stored;
  double bytes = 0;
  double seconds = 0;
  for (const Track& track : tracks) {
    bytes += stored.emplace_back(encode(track.music.harmony)).size();
    seconds += track.music.harmony.chroma.rows() * slice_seconds;
  }
  const double start = cpu_microseconds();
  for (std::size_t seed = 0; seed < tracks.size(); ++seed) {
    Refiner refiner(tracks[seed].music.harmony);
    for (std::size_t i = 0; i < tracks.size(); ++i) {
      if (i != seed) visit(tracks[seed], tracks[i], refiner.refine(decode_harmony(stored[i])));
    }
  }
  std::println("  {:.0f} s and {:.0f} bytes a track, {:.0f} us to decode and refine one",
               seconds / tracks.size(), bytes / tracks.size(),
               (cpu_microseconds() - start) / (tracks.size() * (tracks.size() - 1)));
}

void measure_lifts(const std::string& name, const Tracks& tracks, const std::string& column) {
  std::println("refinement, {}", name);
  std::map<bool, int> pairs;
  std::map<bool, int> lifted;
  refine_pairs(tracks, [&](const Track& seed, const Track& other, const Refinement& refinement) {
    const bool related = seed.field(column) == other.field(column);
    ++pairs[related];
    lifted[related] += refinement.lift > 0;
  });
  std::println("  lifted: {} of {} pairs with one {}, and {} of {} others", lifted[true],
               pairs[true], column, lifted[false], pairs[false]);
}

void measure_refinement(const Library& library) {
  const Excerpt clip{10, 30};
  measure_lifts("genres", library.data("genres"), "artist");
  measure_lifts("30 s of genres", library.data("genres", clip), "artist");
  measure_lifts("genres-short", library.data("genres-short"), "artist");
  measure_lifts("covers", library.data("covers"), "work");
  for (const std::optional<Excerpt>& excerpt : {std::optional(clip), std::optional<Excerpt>()}) {
    const std::string part = excerpt ? "30 s of " : "";
    measure_lifts(part + "stock progressions", library.made("stock", excerpt), "kind");
    const Tracks pieces = library.made("pieces", excerpt);
    int right = 0;
    for (const Track& track : library.made("arrangements", excerpt)) {
      if (track.field("kind") != "cover") continue;
      const Refinement found =
          Refiner(source_of(track, pieces).music.harmony).refine(track.music.harmony);
      const Passage passage = found.passage.value_or(Passage{});
      right += found.lift > 0.8 && passage.semitones == track.number("semitones") &&
               std::abs(passage.tempo_ratio - track.number("tempo_ratio")) < 0.02;
    }
    std::println("refinement, {}rearranged pieces\n  lift over 0.8, key and tempo right: {} of {}",
                 part, right, pieces.size());
  }
}

void measure_stock(const Library& library) {
  const Tracks stock = library.made("stock");
  int flagged = 0;
  for (const Track& seed : stock) {
    for (const Track& other : stock)
      flagged += &seed != &other && is_version(match_both_ways(seed.music, other.music), 2);
  }
  std::println("versions, {} melodies over stock progressions\n  pairs flagged: {}", stock.size(),
               flagged);

  const Tracks pieces = library.made("pieces");
  const Tracks arrangements = library.made("arrangements");
  std::println(
      "versions, arrangements of pieces\n  flagged: {} of {}",
      std::ranges::count_if(arrangements,
                            [&](const Track& track) {
                              return is_version(
                                  VersionMatcher(track.music).match(source_of(track, pieces).music),
                                  pieces.size());
                            }),
      arrangements.size());
}

void measure_speed(const Library& library) {
  const Tracks covers = library.data("covers");
  LocalAligner aligner;
  double aligning = 0;
  double matching = 0;
  for (const Track& seed : covers) {
    const Matrix profile = profile_of(seed.music);
    double start = cpu_microseconds();
    for (const Track& other : covers) {
      aligner.compare(profile, profile_of(other.music), 1);
      aligner.align({1, 1});
    }
    aligning += cpu_microseconds() - start;
    start = cpu_microseconds();
    VersionMatcher matcher(seed.music);
    for (const Track& other : covers) matcher.match(other.music);
    matching += cpu_microseconds() - start;
  }
  const std::size_t pairs = covers.size() * covers.size();
  std::println("speed, covers\n  one alignment: {:.0f} us; a whole match: {:.0f} us",
               aligning / pairs, matching / pairs);
}

int run(const std::vector<std::string>& arguments) {
  const std::map<std::string, void (*)(const Library&)> measures = {
      {"refinement", measure_refinement}, {"stock", measure_stock}, {"speed", measure_speed}};
  const auto is_measure = [&](const std::string& name) { return measures.contains(name); };
  if (arguments.size() < 3 || !std::all_of(arguments.begin() + 3, arguments.end(), is_measure)) {
    std::print(stderr, "usage: match_eval DATA SETS CACHE [MEASURE...]\nmeasures:");
    for (const auto& [name, measure] : measures) std::print(stderr, " {}", name);
    std::println(stderr, "");
    return 2;
  }
  const Library library{arguments[0], arguments[1], arguments[2]};
  for (const auto& [name, measure] : measures) {
    if (arguments.size() == 3 || std::count(arguments.begin() + 3, arguments.end(), name) > 0)
      measure(library);
  }
  return 0;
}

}  // namespace
}  // namespace akin::eval

int main(int count, char** arguments) {
  try {
    return akin::eval::run({arguments + 1, arguments + count});
  } catch (const std::exception& error) {
    std::println(stderr, "{}", error.what());
    return 1;
  }
}
