#include "server/grpc/grpc_server.h"

#include <grpcpp/ext/proto_server_reflection_plugin.h>
#include <grpcpp/health_check_service_interface.h>
#include <grpcpp/resource_quota.h>
#include <grpcpp/server.h>
#include <grpcpp/server_builder.h>

#include <chrono>
#include <thread>
#include <vector>

#include "akin/v1/catalog.grpc.pb.h"
#include "akin/v1/search.grpc.pb.h"
#include "common/core/mapped_file.h"
#include "common/core/sleep.h"
#include "server/api/methods.h"
#include "server/grpc/grpc_call.h"
#include "server/grpc/grpc_setup.h"

namespace akin {
namespace {

/// gRPC reads a whole message before akin sees it, so it needs a bound of its own.
constexpr std::size_t buffer_bytes = 4 * max_request_bytes;

/// Threads beyond the gate's limits, for refusing calls. Reflection may have as many again.
constexpr std::size_t spare_threads = 64;

constexpr std::chrono::seconds health_interval(1);

std::shared_ptr<grpc::ServerCredentials> credentials_for(const std::optional<TlsFiles>& tls) {
  if (!tls) return grpc::InsecureServerCredentials();
  grpc::SslServerCredentialsOptions options;
  options.pem_key_cert_pairs.push_back(
      {read_whole_file(tls->key), read_whole_file(tls->certificate)});
  return grpc::SslServerCredentials(options);
}

const google::protobuf::ServiceDescriptor& service_named(const std::string& name) {
  return *google::protobuf::DescriptorPool::generated_pool()->FindServiceByName(name);
}

}  // namespace

/// A thread answers a call from start to end. The last idle one starts another before it does.
struct GrpcServer::State {
  void expect(const google::protobuf::MethodDescriptor& method) {
    auto* call = new GrpcCall(method);  // Owned by the thread that takes it from `arrivals`.
    if (method.service()->full_name() == v1::Search::service_full_name()) {
      search.expect(call, arrivals.get());
    } else {
      catalog.expect(call, arrivals.get());
    }
  }

  void start_thread() {
    ++idle_threads;
    threads.emplace_back([this] {
      void* tag = nullptr;
      for (bool has_arrived = false; arrivals->Next(&tag, &has_arrived);) {
        const std::unique_ptr<GrpcCall> call(static_cast<GrpcCall*>(tag));
        if (has_arrived) answer(*call);
      }
    });
  }

  void answer(GrpcCall& call) {
    std::unique_lock lock(mutex);
    --idle_threads;
    if (!is_closed) {
      expect(call.method());
      if (idle_threads == 0 && threads.size() < gate.max_calls() + spare_threads) start_thread();
    }
    lock.unlock();
    call.answer(gate);
    lock.lock();
    ++idle_threads;
  }

  Gate& gate;
  Address address;
  RawService<v1::Search> search{service_named(v1::Search::service_full_name())};
  RawService<v1::Catalog> catalog{service_named(v1::Catalog::service_full_name())};
  std::unique_ptr<grpc::ServerCompletionQueue> arrivals;
  std::unique_ptr<grpc::Server> server;

  std::mutex mutex;
  bool is_closed = false;
  std::size_t idle_threads = 0;
  std::vector<std::jthread> threads;

  std::jthread health_watcher;
};

GrpcServer::GrpcServer(Gate& gate, const Address& address, const std::optional<TlsFiles>& tls)
    : state_(new State{gate, address}) {
  prepare_grpc();
  grpc::EnableDefaultHealthCheckService(true);
  grpc::reflection::InitProtoReflectionServerBuilderPlugin();
  grpc::ResourceQuota quota;
  quota.Resize(buffer_bytes).SetMaxThreads(spare_threads);

  grpc::ServerBuilder builder;
  int port = 0;
  builder.SetResourceQuota(quota);
  builder.AddChannelArgument(GRPC_ARG_ALLOW_REUSEPORT, 0);  // Or two servers would share a port.
  builder.SetMaxReceiveMessageSize(max_request_bytes);
  builder.AddListeningPort(to_string(address), credentials_for(tls), &port);
  builder.RegisterService(&state_->search).RegisterService(&state_->catalog);
  state_->arrivals = builder.AddCompletionQueue();
  state_->server = builder.BuildAndStart();
  if (!state_->server) throw cannot_listen(address, tls.has_value());
  state_->address.port = port;
  for (const auto* method : all_methods()) state_->expect(*method);
  {
    const std::scoped_lock lock(state_->mutex);
    state_->start_thread();
  }
  for (const auto* service : all_services()) {
    state_->server->GetHealthCheckService()->SetServingStatus(service->full_name(), true);
  }
  state_->health_watcher = std::jthread([this](const std::stop_token& stop) {
    while (sleep_unless_stopped(stop, health_interval)) {
      state_->server->GetHealthCheckService()->SetServingStatus(state_->gate.is_healthy());
    }
  });
}

GrpcServer::~GrpcServer() {
  state_->health_watcher.request_stop();
  state_->server->GetHealthCheckService()->Shutdown();
  state_->server->Shutdown(std::chrono::system_clock::now() + Gate::drain_time);
  {
    const std::scoped_lock lock(state_->mutex);
    state_->is_closed = true;
  }
  state_->arrivals->Shutdown();
  state_->threads.clear();
}

const Address& GrpcServer::address() const { return state_->address; }

}  // namespace akin
