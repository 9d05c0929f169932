// Prints common/compare/built_in_references.inc. scripts/fit-reference runs it.
//
//   fit_reference FILE... -- FILE... [-- FILE...]...
//
// Each group of files is one soundtrack. Its pieces may share themes, so for melody and harmony
// only pieces from different groups are paired. For the other facets all are, because people
// compare songs that share a style and a way of recording, as a soundtrack's pieces do.

#include <cmath>
#include <print>
#include <span>
#include <string_view>
#include <vector>

#include "common/compare/reference.h"
#include "common/core/error.h"
#include "common/core/joined.h"
#include "common/core/parallel.h"
#include "common/dsp/statistics.h"
#include "tests/eval/songs_on_disk.h"

namespace akin {
namespace {

/// Anything shorter is nearer to an excerpt than to a whole song.
constexpr double min_piece_seconds = 105;

struct Piece {
  int group = 0;
  std::vector<Song> cuts;  ///< For each of `reference_lengths_seconds`. The last is all of it.
};

/// A piece that is too short, or does not decode, has no cuts.
std::vector<Song> read_cuts(const char* path) {
  try {
    Song whole = read_song(path);
    const Excerpt all = whole.excerpt;
    if (all.length_seconds < min_piece_seconds) return {};
    std::vector<Song> cuts;
    for (std::size_t i = 0; i + 1 < reference_lengths_seconds.size(); ++i) {
      const double length = reference_lengths_seconds[i];
      cuts.push_back(
          read_song(path, Excerpt{all.start_seconds + (all.length_seconds - length) / 2, length}));
    }
    cuts.push_back(std::move(whole));
    return cuts;
  } catch (const Error& error) {
    std::println(stderr, "skipped {}: {}", path, error.what());
    return {};
  }
}

using Pair = std::pair<const Song*, const Song*>;

/// The two pieces take turns to be the one that is cut shorter.
std::vector<Pair> unrelated_pairs(const std::vector<Piece>& pieces, std::size_t cut,
                                  std::size_t other_cut, Facet facet = Facet::melody) {
  const bool is_of_notes = facet <= Facet::harmony_passage;
  std::vector<Pair> pairs;
  for (std::size_t i = 0; i < pieces.size(); ++i) {
    for (std::size_t j = 0; j < pieces.size(); ++j) {
      if (i == j || (is_of_notes && pieces[i].group == pieces[j].group) ||
          (i < j) == ((i + j) % 2 == 0))
        continue;
      pairs.emplace_back(&pieces[i].cuts[cut], &pieces[j].cuts[other_cut]);
    }
  }
  return pairs;
}

std::vector<float> thresholds_of(Facet facet, const std::vector<Pair>& pairs) {
  std::vector<float> values(pairs.size(), NAN);
  parallel_for(pairs.size(), [&](std::size_t i) {
    if (const auto found = measure(facet, *pairs[i].first, *pairs[i].second)) {
      values[i] = found->value;
    }
  });
  std::erase_if(values, [](float value) { return std::isnan(value); });
  auto shares_below = reference_shares;
  for (float& share : shares_below) share = 1 - share;
  return column_quantiles(Matrix(std::move(values), 1), shares_below);
}

void print_reference(const std::vector<Piece>& pieces, std::size_t cut, std::size_t other_cut) {
  std::println("{{{}, {}, {}, {}, {{{{", reference_lengths_seconds.at(cut),
               reference_lengths_seconds.at(other_cut), pieces.size(),
               unrelated_pairs(pieces, cut, other_cut).size());
  for (const Facet facet : all_facets) {
    const std::vector<float> thresholds =
        thresholds_of(facet, unrelated_pairs(pieces, cut, other_cut, facet));
    const std::size_t half = thresholds.size() / 2;
    std::println("  // {}\n  {{{},\n   {}}},", name_of(facet),
                 joined(std::span(thresholds).first(half), ", ", "{:.4g}"),
                 joined(std::span(thresholds).subspan(half), ", ", "{:.4g}"));
  }
  std::println("}}}}}},");
}

int run(std::span<char*> arguments) {
  std::vector<Piece> pieces(arguments.size());
  for (std::size_t i = 1; i < pieces.size(); ++i) {
    pieces[i].group = pieces[i - 1].group + (arguments[i] == std::string_view("--") ? 1 : 0);
  }
  parallel_for(pieces.size(), [&](std::size_t i) {
    if (arguments[i] != std::string_view("--")) pieces[i].cuts = read_cuts(arguments[i]);
  });
  std::erase_if(pieces, [](const Piece& piece) { return piece.cuts.empty(); });
  if (unrelated_pairs(pieces, 0, 0).empty()) {
    std::println(stderr, "usage: fit_reference FILE... -- FILE... [-- FILE...]...");
    return 2;
  }

  constexpr std::size_t uncut = reference_lengths_seconds.size() - 1;
  std::println("// Written by scripts/fit-reference. Do not edit. Each entry is a `Reference`.");
  for (std::size_t cut = 0; cut < reference_lengths_seconds.size(); ++cut) {
    print_reference(pieces, cut, uncut);
    if (cut != uncut) print_reference(pieces, cut, cut);
  }
  return 0;
}

}  // namespace
}  // namespace akin

int main(int count, char** arguments) { return akin::run(std::span(arguments, count).subspan(1)); }
