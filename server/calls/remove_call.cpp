#include "server/calls/remove_call.h"

#include <format>
#include <set>

#include "common/catalog/scan_memory.h"
#include "server/messages/arguments.h"

namespace akin {

v1::RemoveTracksResponse remove_tracks_call(Backend& backend,
                                            const v1::RemoveTracksRequest& request) {
  check_count("ids", request.ids_size(), max_ids);
  return backend.write([&](Catalog& catalog) {
    std::set<Row> rows;
    for (int i = 0; i < request.ids_size(); ++i) {
      rows.insert(require_track(catalog, std::format("ids[{}]", i), request.ids(i)));
    }
    for (const Row row : rows) withdraw_track(catalog, row);
    v1::RemoveTracksResponse response;
    response.set_removed(rows.size());
    return response;
  });
}

}  // namespace akin
