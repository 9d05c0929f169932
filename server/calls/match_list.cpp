#include "server/calls/match_list.h"

#include "common/snapshot/snapshot.h"
#include "server/messages/match_messages.h"

namespace akin {

google::protobuf::RepeatedPtrField<v1::Match> list_matches(const Backend& backend, View& view,
                                                           std::span<const Match> matches) {
  google::protobuf::RepeatedPtrField<v1::Match> messages;
  for (const Match& match : matches)
    messages.Add(
        backend.listed(to_message(match, *view.snapshot.tracks().read(view.catalog, match.row))));
  return messages;
}

}  // namespace akin
