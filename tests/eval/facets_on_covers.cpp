// Measures how well each facet of `akin compare` sets true versions apart, and how well the
// built-in reference describes other music.
//
//   facets_on_covers FOLDER
//
// FOLDER/metadata.csv has the columns path and work. Every pair of its files is compared.

#include <algorithm>
#include <print>
#include <vector>

#include "common/compare/reference.h"
#include "common/compare/wording.h"
#include "common/core/parallel.h"
#include "tests/eval/labelled_folder.h"
#include "tests/eval/songs_on_disk.h"

namespace akin {
namespace {

struct Outcome {
  float value = 0;
  float share_as_close = 1;
};

std::size_t count_rare(const std::vector<Outcome>& outcomes) {
  return std::ranges::count_if(outcomes, [](const Outcome& outcome) {
    return rarity_of(outcome.share_as_close) == Rarity::rare;
  });
}

/// The chance that a pair of versions is closer than an unrelated pair.
double area_under_curve(const std::vector<Outcome>& versions, const std::vector<Outcome>& others) {
  double wins = 0;
  for (const Outcome& version : versions) {
    for (const Outcome& other : others) {
      wins += version.value == other.value ? 0.5 : static_cast<int>(version.value > other.value);
    }
  }
  return wins / versions.size() / others.size();
}

void run(const LabelledFolder& folder) {
  std::vector<Song> songs(folder.size());
  parallel_for(songs.size(), [&](std::size_t i) { songs[i] = read_song(folder.path(i)); });

  std::println("{:16} {:>5} {:>14} {:>15}", "facet", "AUC", "versions rare", "unrelated rare");
  for (const Facet facet : all_facets) {
    std::vector<Outcome> versions;
    std::vector<Outcome> others;
    for (std::size_t i = 0; i < songs.size(); ++i) {
      for (std::size_t j = 0; j < i; ++j) {
        const auto found = measure(facet, songs[i], songs[j]);
        if (!found) continue;
        const float share = reference_for(songs[i], songs[j]).share_as_close(facet, found->value);
        (folder.agree(i, j, "work") ? versions : others).push_back({found->value, share});
      }
    }
    std::println("{:16} {:5.2f} {:8} of {} {:6.1f}% of {}", name_of(facet),
                 area_under_curve(versions, others), count_rare(versions), versions.size(),
                 100.0 * count_rare(others) / others.size(), others.size());
  }
}

}  // namespace
}  // namespace akin

int main(int count, char** arguments) { return akin::measure_folder(count, arguments, akin::run); }
