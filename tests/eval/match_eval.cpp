// Measures refinement, versions and duplicates through common/match, with exact search in place of
// an index.
//
//   match_eval DATA SETS CACHE [MEASURE...]
//
// DATA holds the folders covers, genres and genres-short, and SETS is what make_match_sets.py
// wrote. Each folder has a metadata.csv that begins with the column path. Analysed tracks are kept
// in CACHE, which must be emptied when the analysis changes.

#include <algorithm>
#include <array>
#include <cmath>
#include <ctime>
#include <exception>
#include <format>
#include <map>
#include <print>
#include <string>
#include <vector>

#include "common/core/joined.h"
#include "common/match/recording.h"
#include "common/match/refiner.h"
#include "common/match/verdict.h"
#include "common/match/version.h"
#include "tests/eval/match_catalogue.h"

namespace akin::eval {
namespace {

double cpu_microseconds() { return 1e6 * std::clock() / CLOCKS_PER_SEC; }

bool is_version(const VersionMatch& match, std::size_t tracks) {
  return finding_on(match, tracks).is_version();
}

Tracks joined(std::initializer_list<Tracks> sets) {
  Tracks all;
  for (const Tracks& set : sets) all.append_range(set);
  return all;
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

void measure_covers_among(const std::string& name, const Tracks& covers, const Tracks& others) {
  const Catalogue catalogue(joined({covers, others}));
  int first = 0;
  double reciprocal_ranks = 0;
  std::map<bool, int> flagged;
  std::vector<std::pair<float, bool>> scores;
  const double start = cpu_microseconds();
  for (const Track& seed : covers) {
    int rank = 0;
    for (const auto& [track, match] : catalogue.versions(seed)) {
      const bool right = track->field("work") == seed.field("work");
      ++rank;
      first += right && rank == 1;
      reciprocal_ranks += right ? 1.0 / rank : 0;
      flagged[right] += is_version(match, catalogue.tracks().size());
      if (!match.only_a_loop) scores.emplace_back(match.evidence, right);
    }
  }
  std::ranges::sort(scores, std::greater());
  std::map<bool, int> above;
  for (const auto& [evidence, right] : scores) {
    if (++above[right] > 4 && !right) break;
  }
  std::println(
      "versions, {} ({} tracks)\n  first: {} of {}; MRR {:.3f}; flagged: {} true, {} false; true "
      "above the fifth false: {}; {:.0f} ms a query",
      name, catalogue.tracks().size(), first, covers.size(), reciprocal_ranks / covers.size(),
      flagged[true], flagged[false], above[true],
      (cpu_microseconds() - start) / 1000 / covers.size());
}

void measure_covers(const Library& library) {
  measure_covers_among("covers", library.data("covers"), {});
}

void measure_distractors(const Library& library) {
  measure_covers_among("covers, genres and music", library.data("covers"),
                       joined({library.data("genres"), library.made("music")}));
}

/// Whether `passage` starts and ends within 2 s of where `seed` has 20 s of its source.
bool is_placed(const Passage& passage, const Track& seed) {
  return std::abs(passage.seed_start_seconds - seed.number("start_seconds")) <= 2 &&
         std::abs(passage.start_seconds - seed.number("source_start_seconds")) <= 2 &&
         std::abs(passage.start_seconds + passage.length_seconds -
                  seed.number("source_start_seconds") - 20) <= 2;
}

void measure_passages(const Library& library) {
  const Catalogue catalogue(joined({library.made("music"), library.made("pieces"),
                                    library.data("covers"), library.data("genres")}));
  std::map<std::string, std::map<std::string, int>> counts;
  for (const Track& seed :
       joined({library.made("excerpts"), library.made("excerpts", Excerpt{0, 10}),
               library.made("splices"), library.made("borrowings")})) {
    const std::string kind = seed.field("kind");
    auto& count =
        counts[kind == "excerpt" ? std::format("excerpt, {} s", seed.music.slices() > 25 ? 15 : 10)
                                 : kind];
    ++count["cases"];
    const auto answers = catalogue.versions(seed);
    const auto found =
        std::ranges::find(answers, &source_of(seed, catalogue.tracks()), &Answer::track);
    if (found == answers.end() || found->match.passages.empty()) continue;
    const Passage& passage = found->match.passages.front();
    if (passage.semitones != nearest_semitones(-static_cast<int>(seed.number("semitones"))))
      continue;
    // The host of a splice or a borrowing is in the catalogue too, and rightly comes first.
    if (kind == "excerpt") count["first"] += found == answers.begin();
    count["top 5"] += found - answers.begin() < 5;
    count["flagged"] += is_version(found->match, catalogue.tracks().size());
    if (kind == "splice") count["placed"] += is_placed(passage, seed);
  }
  std::println("sources found in the right key, among {} tracks", catalogue.tracks().size());
  for (const auto& [kind, count] : counts) {
    std::print("  {}", kind);
    for (const auto& [name, number] : count) std::print("; {}: {}", name, number);
    std::println();
  }
}

void measure_stock(const Library& library) {
  const Catalogue stock(library.made("stock"));
  int flagged = 0;
  for (const Track& seed : stock.tracks()) {
    for (const Answer& answer : stock.versions(seed)) flagged += is_version(answer.match, 2);
  }
  std::println("versions, {} melodies over stock progressions\n  pairs flagged: {}",
               stock.tracks().size(), flagged);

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

void measure_duplicates(const Library& library) {
  const Catalogue catalogue(joined({library.made("music"), library.made("pieces"),
                                    library.data("covers"), library.data("genres")}));
  std::println("duplicates, among {} tracks", catalogue.tracks().size());
  std::map<std::string, std::array<int, 2>> counts;
  for (const Track& seed : joined({library.made("copies"), library.made("noisy"),
                                   library.made("arrangements"), catalogue.tracks()})) {
    bool found = false;
    for (const Track* copy : catalogue.copies(seed)) {
      if (copy->path == seed.source) {
        found = true;
      } else {
        std::println("  also grouped: {} and {}", seed.path.string(), copy->path.string());
      }
    }
    if (seed.source.empty()) continue;
    auto& [grouped, cases] = counts[seed.field("kind")];
    grouped += found;
    ++cases;
  }
  for (const auto& [kind, count] : counts) {
    std::println("  {} grouped with its source: {} of {}", kind, count[0], count[1]);
  }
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
      {"refinement", measure_refinement},
      {"covers", measure_covers},
      {"distractors", measure_distractors},
      {"passages", measure_passages},
      {"stock", measure_stock},
      {"duplicates", measure_duplicates},
      {"speed", measure_speed}};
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
