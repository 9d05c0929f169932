#include "server/calls/service.h"

#include <functional>
#include <map>

#include "server/calls/catalog_calls.h"
#include "server/calls/compare_call.h"
#include "server/calls/identify_call.h"
#include "server/calls/judgement_call.h"
#include "server/calls/listing_calls.h"
#include "server/calls/map_call.h"
#include "server/calls/playlist_call.h"
#include "server/calls/previews_call.h"
#include "server/calls/remove_call.h"
#include "server/calls/similar_calls.h"
#include "server/calls/styles_call.h"
#include "server/calls/values_call.h"
#include "server/calls/versions_call.h"
#include "server/calls/write_calls.h"

namespace akin {
namespace {

using Handler = std::function<void(Backend&, const Message&, Message&)>;
using Route = std::pair<const google::protobuf::Descriptor* const, Handler>;

template <typename Request, typename Response>
Route route(Response (*answer)(Backend&, const Request&)) {
  return {Request::descriptor(), [answer](Backend& backend, const Message& in, Message& out) {
            dynamic_cast<Response&>(out) = answer(backend, dynamic_cast<const Request&>(in));
          }};
}

const std::map<const google::protobuf::Descriptor*, Handler>& handlers() {
  static const std::map<const google::protobuf::Descriptor*, Handler> routes = {
      route(add_judgement_call),  route(add_track_call),
      route(compare_call),        route(find_similar_batch_call),
      route(find_similar_call),   route(find_versions_call),
      route(get_map_call),        route(get_previews_call),
      route(get_status_call),     route(get_styles_call),
      route(get_track_call),      route(list_duplicates_call),
      route(list_neighbors_call), route(list_tracks_call),
      route(make_playlist_call),  route(remove_tracks_call),
      route(update_track_call),   route(identify_call),
      route(list_values_call),    route(list_judgements_call),
  };
  return routes;
}

}  // namespace

bool Service::has_route(const Message& request) {
  return handlers().contains(request.GetDescriptor());
}

Service::Service(const std::filesystem::path& folder, const WorkerOptions& workers)
    : searcher_(folder), workers_(workers) {}

void Service::call(const Message& request, Message& response) { call(request, response, {}); }

void Service::call(const Message& request, Message& response, const Caller& caller) {
  Backend backend{searcher_, workers_, caller, styles_};
  handlers().at(request.GetDescriptor())(backend, request, response);
}

}  // namespace akin
