#include "indexer/upkeep/copy_linking.h"

#include <mutex>

#include "common/core/parallel.h"
#include "common/search/duplicates.h"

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

bool link_some_copies(Searcher& searcher, std::size_t limit) {
  const std::vector<Row> rows = searcher.read_catalog(
      [&](Catalog& catalog) { return list_rows(catalog, last_linked_row(catalog), limit); });
  if (rows.empty()) return false;

  std::mutex mutex;
  std::vector<CopyLink> links;
  parallel_for(rows.size(), [&](std::size_t i) {
    const std::vector<CopyLink> found = searcher.read([&](View& view) {
      return has_row(view.catalog, rows[i]) ? find_copy_links(view, track_seed(view, rows[i]))
                                            : std::vector<CopyLink>{};
    });
    const std::scoped_lock lock(mutex);
    links.append_range(found);
  });

  searcher.connect([&](Catalog& catalog) {
    WriteTransaction transaction(catalog);
    write_copy_links(catalog, links, rows.back());
    transaction.commit();
  });
  return true;
}

}  // namespace akin
