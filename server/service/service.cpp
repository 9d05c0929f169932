#include "server/service/service.h"

#include <functional>
#include <map>

#include "indexer/maintenance.h"
#include "server/service/catalog_calls.h"
#include "server/service/search_calls.h"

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
    : backend_(new Backend{Searcher(folder, repair), WorkerPool(workers)}) {}

Service::~Service() = default;

void Service::call(const Message& request, Message& response) {
  static const std::map<const google::protobuf::Descriptor*, Handler> handlers = {
      route(find_similar_call), route(list_neighbors_call), route(get_track_call),
      route(list_tracks_call),  route(get_status_call),
  };
  handlers.at(request.GetDescriptor())(*backend_, request, response);
}

}  // namespace akin
