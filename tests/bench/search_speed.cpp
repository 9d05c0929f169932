// usage: search_speed CATALOGUE < IDS
// Prints the mean milliseconds that one thread takes to find a track's ten nearest by sound.

#include <chrono>
#include <iostream>
#include <print>
#include <string>
#include <vector>

#include "common/search/seed.h"
#include "common/snapshot/snapshot.h"

int main(int /*count*/, char** arguments) {
  using namespace akin;
  Searcher searcher(arguments[1]);
  const double milliseconds = searcher.read([](View& view) {
    std::vector<Seed> seeds;
    for (std::string id; std::cin >> id;) {
      seeds.push_back(track_seed(view, find_by_id(view.catalog, id).value()));
    }
    const auto search_all = [&] {
      const auto start = std::chrono::steady_clock::now();
      for (const Seed& seed : seeds) {
        RowFilter others;
        others.exclude({&seed.track.row, 1});
        view.snapshot.nearest(*seed.point, 10, others);
      }
      return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start);
    };
    search_all();  // Maps the files' pages.
    return search_all().count() / seeds.size();
  });
  std::println("{}", milliseconds);
}
