#include "client/network/grpc_client.h"

#include <grpcpp/create_channel.h>
#include <grpcpp/generic/generic_stub.h>
#include <grpcpp/impl/codegen/proto_utils.h>

#include "common/core/mapped_file.h"
#include "server/api/address.h"
#include "server/api/methods.h"
#include "server/api/status_codes.h"
#include "server/grpc/grpc_setup.h"

namespace akin {
namespace {

bool is_on_this_machine(const std::string& address) {
  try {
    return parse_address(address).is_loopback();
  } catch (const Error&) {
    return false;  // gRPC takes other forms too, such as a name with no port.
  }
}

std::shared_ptr<grpc::Channel> open_channel(const std::string& address,
                                            const ClientOptions& options) {
  prepare_grpc();
  grpc::ChannelArguments arguments;
  arguments.SetMaxReceiveMessageSize(-1);
  // gRPC follows `http_proxy` even to this machine, and without TLS the proxy would see the token.
  arguments.SetInt(GRPC_ARG_ENABLE_HTTP_PROXY, options.tls && !is_on_this_machine(address));
  grpc::SslCredentialsOptions trust;
  if (!options.tls_authority.empty()) trust.pem_root_certs = read_whole_file(options.tls_authority);
  return grpc::CreateCustomChannel(
      address, options.tls ? grpc::SslCredentials(trust) : grpc::InsecureChannelCredentials(),
      arguments);
}

/// Every call is made with one message, which on the wire is also a stream of one.
class GrpcClient final : public Api {
 public:
  GrpcClient(const std::string& address, const ClientOptions& options)
      : address_(address), token_(options.token), stub_(open_channel(address, options)) {}

  void call(const Message& request, Message& response) override {
    const std::string path = grpc_path(method_taking(request));
    grpc::ClientContext context;
    if (!token_.empty()) context.AddMetadata("authorization", "Bearer " + token_);
    grpc::CompletionQueue queue;
    grpc::Status status;
    const auto call = stub_.PrepareUnaryCall(&context, path, request, &queue);
    call->StartCall();
    call->Finish(&response, &status, this);
    void* tag = nullptr;
    bool finished = false;
    queue.Next(&tag, &finished);

    if (status.ok()) return;
    std::string_view reason;
    for (const auto& [name, value] : context.GetServerTrailingMetadata()) {
      if (name == reason_trailer) reason = {value.data(), value.size()};
    }
    if (reason.empty() && status.error_code() == grpc::UNAVAILABLE) {
      throw Error(Error::Kind::unavailable,
                  "no answer from the server at " + address_ + ": " + status.error_message());
    }
    throw Error(kind_of_grpc_status(status.error_code(), reason), status.error_message());
  }

 private:
  std::string address_;
  std::string token_;
  grpc::TemplatedGenericStub<Message, Message> stub_;
};

}  // namespace

std::unique_ptr<Api> connect_to_server(const std::string& address, const ClientOptions& options) {
  return std::make_unique<GrpcClient>(address, options);
}

}  // namespace akin
