#include "server/grpc/grpc_server.h"

#include <grpcpp/ext/proto_server_reflection_plugin.h>
#include <grpcpp/health_check_service_interface.h>
#include <grpcpp/resource_quota.h>
#include <grpcpp/server_builder.h>

#include <chrono>

#include "akin/v1/catalog.grpc.pb.h"
#include "akin/v1/search.grpc.pb.h"
#include "common/core/mapped_file.h"
#include "common/core/text.h"
#include "server/grpc/grpc_setup.h"
#include "server/service/arguments.h"
#include "server/service/methods.h"
#include "server/service/status_codes.h"

namespace akin {
namespace {

constexpr std::chrono::seconds drain_time(10);

/// gRPC reads a whole message before akin sees it, so it needs a bound of its own.
constexpr std::size_t buffer_bytes = 4 * max_request_bytes;

/// Threads beyond the gate's limits, for refusing calls and for health checks.
constexpr std::size_t spare_threads = 64;

using Receive = decltype(Gate::Arrival::receive);

grpc::Status answer(Gate& gate, grpc::ServerContext& context, const Message& request,
                    Message& response, const Receive& receive) {
  Gate::Arrival arrival{method_taking(request), "", [&] { return context.IsCancelled(); }, receive};
  const auto& headers = context.client_metadata();
  if (const auto found = headers.find("authorization"); found != headers.end()) {
    arrival.authorization.assign(found->second.data(), found->second.size());
  }
  try {
    gate.call(arrival, response);
    return grpc::Status::OK;
  } catch (const Error& error) {
    return {static_cast<grpc::StatusCode>(status_code(error.kind()).grpc), to_utf8(error.what())};
  }
}

// NOLINTBEGIN(bugprone-macro-parentheses)
#define AKIN_FORWARD(Call, Response)                                                \
  grpc::Status Call(grpc::ServerContext* context, const v1::Call##Request* request, \
                    v1::Response* response) override {                              \
    return answer(gate, *context, *request, *response,                              \
                  [&](const auto&) -> const Message& { return *request; });         \
  }
// NOLINTEND(bugprone-macro-parentheses)

struct SearchFront final : v1::Search::Service {
  explicit SearchFront(Gate& target) : gate(target) {}

  AKIN_FORWARD(FindSimilar, FindSimilarResponse)
  AKIN_FORWARD(FindSimilarBatch, FindSimilarBatchResponse)
  AKIN_FORWARD(FindVersions, FindVersionsResponse)
  AKIN_FORWARD(Compare, CompareResponse)
  AKIN_FORWARD(MakePlaylist, MakePlaylistResponse)
  AKIN_FORWARD(GetMap, GetMapResponse)
  AKIN_FORWARD(ListDuplicates, ListDuplicatesResponse)
  AKIN_FORWARD(ListNeighbors, ListNeighborsResponse)
  AKIN_FORWARD(GetStyles, GetStylesResponse)

  Gate& gate;
};

struct CatalogFront final : v1::Catalog::Service {
  explicit CatalogFront(Gate& target) : gate(target) {}

  AKIN_FORWARD(GetTrack, Track)
  AKIN_FORWARD(GetPreviews, GetPreviewsResponse)
  AKIN_FORWARD(ListTracks, ListTracksResponse)
  AKIN_FORWARD(GetStatus, Status)
  AKIN_FORWARD(RemoveTracks, RemoveTracksResponse)
  AKIN_FORWARD(UpdateTrack, Track)
  AKIN_FORWARD(AddJudgement, AddJudgementResponse)

  grpc::Status AddTrack(grpc::ServerContext* context,
                        grpc::ServerReader<v1::AddTrackRequest>* stream,
                        v1::Track* response) override {
    v1::AddTrackRequest whole;
    return answer(gate, *context, whole, *response, [&](const auto& report_size) -> const Message& {
      std::size_t received = 0;
      for (v1::AddTrackRequest part; stream->Read(&part);) {
        received += part.ByteSizeLong();
        check_upload_size("audio",
                          received - std::min(received, max_request_bytes - max_upload_bytes));
        report_size(received);
        whole.mutable_audio()->append(part.audio());
        part.clear_audio();
        whole.MergeFrom(part);
      }
      // A broken stream ends as a finished one does, and half a file must not become a track.
      if (context->IsCancelled()) throw Error(Error::Kind::cancelled, "the upload was cancelled");
      return whole;
    });
  }

  Gate& gate;
};

std::shared_ptr<grpc::ServerCredentials> credentials_for(const std::optional<TlsFiles>& tls) {
  if (!tls) return grpc::InsecureServerCredentials();
  grpc::SslServerCredentialsOptions options;
  options.pem_key_cert_pairs.push_back(
      {read_whole_file(tls->key), read_whole_file(tls->certificate)});
  return grpc::SslServerCredentials(options);
}

}  // namespace

struct GrpcServer::State {
  SearchFront search;
  CatalogFront catalog;
  Address address;
  std::unique_ptr<grpc::Server> server;
};

GrpcServer::GrpcServer(Gate& gate, const Address& address, const std::optional<TlsFiles>& tls)
    : state_(new State{SearchFront(gate), CatalogFront(gate), address}) {
  prepare_grpc();
  grpc::EnableDefaultHealthCheckService(true);
  grpc::reflection::InitProtoReflectionServerBuilderPlugin();
  grpc::ResourceQuota quota;
  quota.Resize(buffer_bytes)
      .SetMaxThreads(gate.options().max_queries + Gate::max_uploads + spare_threads);

  grpc::ServerBuilder builder;
  int port = 0;
  builder.SetResourceQuota(quota);
  // By default a thread beyond the second ends after each call, and another has to be started.
  builder.SetSyncServerOption(grpc::ServerBuilder::MAX_POLLERS, spare_threads / 4);
  builder.AddChannelArgument(GRPC_ARG_ALLOW_REUSEPORT, 0);  // Or two servers would share a port.
  builder.SetMaxReceiveMessageSize(max_request_bytes);
  builder.AddListeningPort(to_string(address), credentials_for(tls), &port);
  builder.RegisterService(&state_->search);
  builder.RegisterService(&state_->catalog);
  state_->server = builder.BuildAndStart();
  if (!state_->server) throw cannot_listen(address, tls.has_value());
  state_->address.port = port;
  for (const char* name : {v1::Search::service_full_name(), v1::Catalog::service_full_name()}) {
    state_->server->GetHealthCheckService()->SetServingStatus(name, true);
  }
}

GrpcServer::~GrpcServer() {
  state_->server->GetHealthCheckService()->Shutdown();
  state_->server->Shutdown(std::chrono::system_clock::now() + drain_time);
}

const Address& GrpcServer::address() const { return state_->address; }

}  // namespace akin
