#include "server/grpc/grpc_server.h"

#include <grpcpp/ext/proto_server_reflection_plugin.h>
#include <grpcpp/health_check_service_interface.h>
#include <grpcpp/server_builder.h>

#include <chrono>

#include "akin/v1/catalog.grpc.pb.h"
#include "akin/v1/search.grpc.pb.h"
#include "common/core/log.h"
#include "server/grpc/status.h"

namespace akin {
namespace {

constexpr std::chrono::seconds drain_time(10);

/// Room for a request's other fields, so that the service can name the limit on audio itself.
constexpr std::size_t envelope_bytes = 1 << 20;

grpc::Status answer(Api& api, const Message& request, Message& response) {
  try {
    api.call(request, response);
    return grpc::Status::OK;
  } catch (const Error& error) {
    return to_status(error);
  } catch (const std::exception& failure) {
    log_error(request.GetTypeName() + ": " + failure.what());
    return {grpc::INTERNAL, "the server failed; its log has the cause"};
  }
}

// NOLINTBEGIN(bugprone-macro-parentheses)
#define AKIN_FORWARD(Call, Response)                                        \
  grpc::Status Call(grpc::ServerContext*, const v1::Call##Request* request, \
                    v1::Response* response) override {                      \
    return answer(api, *request, *response);                                \
  }
// NOLINTEND(bugprone-macro-parentheses)

struct SearchFront final : v1::Search::Service {
  explicit SearchFront(Api& target) : api(target) {}
  AKIN_FORWARD(FindSimilar, FindSimilarResponse)
  AKIN_FORWARD(ListNeighbors, ListNeighborsResponse)
  Api& api;
};

struct CatalogFront final : v1::Catalog::Service {
  explicit CatalogFront(Api& target) : api(target) {}
  AKIN_FORWARD(GetTrack, Track)
  AKIN_FORWARD(ListTracks, ListTracksResponse)
  AKIN_FORWARD(GetStatus, Status)
  Api& api;
};

}  // namespace

struct GrpcServer::State {
  SearchFront search;
  CatalogFront catalog;
  int port = 0;
  std::unique_ptr<grpc::Server> server;
};

GrpcServer::GrpcServer(Api& api, const std::string& address)
    : state_(new State{SearchFront(api), CatalogFront(api)}) {
  grpc::EnableDefaultHealthCheckService(true);
  grpc::reflection::InitProtoReflectionServerBuilderPlugin();
  grpc::ServerBuilder builder;
  builder.AddChannelArgument(GRPC_ARG_ALLOW_REUSEPORT, 0);  // Or two servers would share a port.
  builder.SetMaxReceiveMessageSize(max_upload_bytes + envelope_bytes);
  builder.AddListeningPort(address, grpc::InsecureServerCredentials(), &state_->port);
  builder.RegisterService(&state_->search);
  builder.RegisterService(&state_->catalog);
  state_->server = builder.BuildAndStart();
  if (!state_->server) {
    throw Error(Error::Kind::unavailable, "cannot listen on " + address +
                                              ": it is in use, or not an address of this machine");
  }
  for (const char* name : {v1::Search::service_full_name(), v1::Catalog::service_full_name()}) {
    state_->server->GetHealthCheckService()->SetServingStatus(name, true);
  }
}

GrpcServer::~GrpcServer() {
  state_->server->GetHealthCheckService()->Shutdown();
  state_->server->Shutdown(std::chrono::system_clock::now() + drain_time);
}

int GrpcServer::port() const { return state_->port; }

}  // namespace akin
