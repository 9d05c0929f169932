#include "server/service/remove_call.h"

#include <fmt/core.h>

#include <set>

#include "common/catalog/scan_memory.h"
#include "server/service/arguments.h"

namespace akin {

v1::RemoveTracksResponse remove_tracks_call(Backend& backend,
                                            const v1::RemoveTracksRequest& request) {
  std::set<Row> rows;
  backend.searcher.connect([&](Catalog& catalog) {
    WriteTransaction transaction(catalog);
    for (int i = 0; i < request.ids_size(); ++i) {
      rows.insert(require_track(catalog, fmt::format("ids[{}]", i), request.ids(i)));
    }
    for (const Row row : rows) withdraw_track(catalog, row);
    transaction.commit();
  });
  v1::RemoveTracksResponse response;
  response.set_removed(rows.size());
  return response;
}

}  // namespace akin
