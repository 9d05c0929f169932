#include "server/grpc/grpc_server.h"

#include <grpcpp/ext/proto_server_reflection_plugin.h>
#include <grpcpp/health_check_service_interface.h>
#include <grpcpp/resource_quota.h>
#include <grpcpp/server.h>
#include <grpcpp/server_builder.h>

#include <chrono>
#include <deque>

#include "common/core/mapped_file.h"
#include "server/grpc/grpc_front.h"
#include "server/grpc/grpc_setup.h"
#include "server/service/methods.h"

namespace akin {
namespace {

/// gRPC reads a whole message before akin sees it, so it needs a bound of its own.
constexpr std::size_t buffer_bytes = 4 * max_request_bytes;

/// Threads beyond the gate's limits, for refusing calls and for health checks.
constexpr std::size_t spare_threads = 64;

std::shared_ptr<grpc::ServerCredentials> credentials_for(const std::optional<TlsFiles>& tls) {
  if (!tls) return grpc::InsecureServerCredentials();
  grpc::SslServerCredentialsOptions options;
  options.pem_key_cert_pairs.push_back(
      {read_whole_file(tls->key), read_whole_file(tls->certificate)});
  return grpc::SslServerCredentials(options);
}

}  // namespace

struct GrpcServer::State {
  std::deque<GrpcFront> fronts;
  Address address;
  std::unique_ptr<grpc::Server> server;
};

GrpcServer::GrpcServer(Gate& gate, const Address& address, const std::optional<TlsFiles>& tls)
    : state_(new State{.address = address}) {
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
  for (const auto* service : all_services()) {
    builder.RegisterService(&state_->fronts.emplace_back(gate, *service));
  }
  state_->server = builder.BuildAndStart();
  if (!state_->server) throw cannot_listen(address, tls.has_value());
  state_->address.port = port;
  for (const auto* service : all_services()) {
    state_->server->GetHealthCheckService()->SetServingStatus(service->full_name(), true);
  }
}

GrpcServer::~GrpcServer() {
  state_->server->GetHealthCheckService()->Shutdown();
  state_->server->Shutdown(std::chrono::system_clock::now() + Gate::drain_time);
}

const Address& GrpcServer::address() const { return state_->address; }

}  // namespace akin
