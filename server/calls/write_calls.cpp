#include "server/calls/write_calls.h"

#include <format>

#include "common/catalog/filter_values.h"
#include "common/catalog/overrides_limit.h"
#include "common/catalog/track_writes.h"
#include "common/core/log.h"
#include "common/core/text.h"
#include "indexer/ingest/store_upload.h"
#include "indexer/upkeep/copy_linking.h"
#include "server/calls/seeds.h"
#include "server/messages/arguments.h"
#include "server/messages/track_message.h"

namespace akin {
namespace {

constexpr std::size_t max_path_bytes = 4096;

/// A new track is searched for copies before the call answers, unless a backlog is ahead of it.
constexpr std::size_t max_linked_at_once = 32;

Tags to_overrides(const google::protobuf::Map<std::string, std::string>& metadata) {
  Tags overrides;
  std::size_t bytes = 0;
  for (const auto& [typed, value] : metadata) {
    check_size("metadata", bytes += typed.size() + value.size(), max_metadata_bytes);
    const std::string name = metadata_name(typed);
    if (name.empty() || name == "id" || name == "path" ||
        !overrides.emplace(name, trim(value)).second) {
      throw Error(
          Error::Kind::invalid_argument,
          std::format("metadata: the name '{:.80}' is empty, reserved or given twice", typed));
    }
  }
  return overrides;
}

v1::Addition to_addition(const StoredTrack& stored) {
  v1::Addition addition;
  addition.set_outcome(stored.replaced            ? v1::Addition::REPLACED
                       : stored.tally.added > 0   ? v1::Addition::ADDED
                       : stored.tally.updated > 0 ? v1::Addition::UPDATED
                                                  : v1::Addition::UNCHANGED);
  if (stored.replaced && !stored.replaced->is_upload)
    addition.set_displaced_path(to_utf8(stored.replaced->path.native()));
  return addition;
}

/// The track is stored by now, so a failure here must not fail the call. Upkeep tries again.
void try_to_link_copies(Backend& backend) {
  try {
    link_some_copies(backend.searcher, max_linked_at_once,
                     [&] { backend.caller.throw_if_given_up(); });
  } catch (const Error& error) {
    log_debug(std::string("left the search for copies until later: ") + error.what());
  }
}

}  // namespace

v1::Track add_track_call(Backend& backend, const v1::AddTrackRequest& request) {
  check_size("id", request.id().size(), max_id_bytes);
  check_size("path", request.path().size(), max_path_bytes);
  const Overrides overrides{.id = request.id(), .values = to_overrides(request.metadata())};
  const AnalysedUpload upload(backend, request.audio(), "audio");
  v1::Track answer = backend.write([&](Catalog& catalog) {
    const StoredTrack stored =
        store_upload(catalog, upload.for_use_in(catalog), request.path(), overrides);
    v1::Track track = to_message(read_track(catalog, stored.row));
    *track.mutable_addition() = to_addition(stored);
    return track;
  });
  try_to_link_copies(backend);
  return answer;
}

v1::Track update_track_call(Backend& backend, const v1::UpdateTrackRequest& request) {
  check_size("new_id", request.new_id().size(), max_id_bytes);
  const Tags overrides = to_overrides(request.metadata());
  return backend.write([&](Catalog& catalog) {
    const Row row = require_track(catalog, "id", request.id());
    if (!request.new_id().empty()) {
      if (find_by_id(catalog, request.new_id()).value_or(row) != row) {
        throw Error(Error::Kind::conflict, "new_id: another track has it");
      }
      set_track_id(catalog, row, request.new_id());
    }
    override_metadata(catalog, row, overrides);
    return to_message(read_track(catalog, row));
  });
}

}  // namespace akin
