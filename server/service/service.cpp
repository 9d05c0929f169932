#include "server/service/service.h"

#include <functional>
#include <map>

#include "indexer/maintenance.h"
#include "server/service/catalog_calls.h"
#include "server/service/compare_call.h"
#include "server/service/judgement_call.h"
#include "server/service/map_call.h"
#include "server/service/previews_call.h"
#include "server/service/remove_call.h"
#include "server/service/search_calls.h"
#include "server/service/styles_call.h"
#include "server/service/survey_calls.h"
#include "server/service/write_calls.h"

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

}  // namespace

Service::Service(const std::filesystem::path& folder, const WorkerOptions& workers)
    : searcher_(folder, repair), workers_(workers) {}

void Service::call(const Message& request, Message& response) { call(request, response, {}); }

void Service::call(const Message& request, Message& response, const Caller& caller) {
  static const std::map<const google::protobuf::Descriptor*, Handler> handlers = {
      route(add_track_call),       route(find_similar_batch_call), route(find_similar_call),
      route(find_versions_call),   route(get_status_call),         route(get_track_call),
      route(list_duplicates_call), route(list_neighbors_call),     route(list_tracks_call),
      route(make_playlist_call),   route(remove_tracks_call),      route(update_track_call),
      route(compare_call),         route(add_judgement_call),      route(get_map_call),
      route(get_previews_call),    route(get_styles_call),
  };
  Backend backend{searcher_, workers_, caller, surveys_};
  handlers.at(request.GetDescriptor())(backend, request, response);
}

}  // namespace akin
