#include "indexer/upkeep/copy_linking.h"

#include <mutex>

#include "common/core/parallel.h"
#include "common/search/copies.h"

namespace akin {
namespace {

/// A few seconds of work.
constexpr std::size_t batch_tracks = 2000;

}  // namespace

bool has_unlinked_tracks(Catalog& catalog) {
  return !list_rows(catalog, last_linked_row(catalog), 1).empty();
}

void link_copies(Searcher& searcher) {
  while (link_some_copies(searcher, batch_tracks)) {
  }
}

bool link_some_copies(Searcher& searcher, std::size_t limit, const std::function<void()>& go_on) {
  std::uint64_t last_audio_hash = 0;
  const std::vector<Row> rows = searcher.read_catalog([&](Catalog& catalog) {
    std::vector<Row> unlinked = list_rows(catalog, last_linked_row(catalog), limit);
    if (!unlinked.empty()) last_audio_hash = read_track(catalog, unlinked.back()).audio_hash;
    return unlinked;
  });
  if (rows.empty()) return false;

  std::mutex mutex;
  std::vector<CopyLink> links;
  parallel_for(rows.size(), [&](std::size_t i) {
    const std::vector<CopyLink> found = searcher.read([&](View& view) {
      return has_row(view.catalog, rows[i]) ? find_copy_links(view, rows[i])
                                            : std::vector<CopyLink>{};
    });
    const std::scoped_lock lock(mutex);
    links.append_range(found);
  });

  const auto store = [&](Catalog& catalog) {
    // In a catalogue that has been restored meanwhile, the same rows may be other tracks.
    if (has_row(catalog, rows.back()) &&
        read_track(catalog, rows.back()).audio_hash == last_audio_hash) {
      write_copy_links(catalog, links, rows.back());
    }
    return true;
  };
  return searcher.write(store, go_on);
}

}  // namespace akin
