#include "server/grpc/grpc_client.h"

#include <grpcpp/create_channel.h>
#include <grpcpp/generic/generic_stub.h>
#include <grpcpp/impl/codegen/proto_utils.h>

#include "server/grpc/status.h"
#include "server/service/methods.h"

namespace akin {
namespace {

std::shared_ptr<grpc::Channel> open_channel(const std::string& address) {
  grpc::ChannelArguments arguments;
  arguments.SetMaxReceiveMessageSize(-1);
  return grpc::CreateCustomChannel(address, grpc::InsecureChannelCredentials(), arguments);
}

class GrpcClient final : public Api {
 public:
  explicit GrpcClient(const std::string& address)
      : address_(address), stub_(open_channel(address)) {}

  void call(const Message& request, Message& response) override {
    const google::protobuf::MethodDescriptor& method = method_taking(request);
    const std::string path = '/' + method.service()->full_name() + '/' + method.name();
    grpc::ClientContext context;
    grpc::CompletionQueue queue;
    grpc::Status status;
    const auto call = stub_.PrepareUnaryCall(&context, path, request, &queue);
    call->StartCall();
    call->Finish(&response, &status, this);
    void* tag = nullptr;
    bool finished = false;
    queue.Next(&tag, &finished);

    if (status.error_code() == grpc::UNAVAILABLE) {
      throw Error(Error::Kind::unavailable,
                  "no answer from the server at " + address_ + ": " + status.error_message());
    }
    if (!status.ok()) throw to_error(status);
  }

 private:
  std::string address_;
  grpc::TemplatedGenericStub<Message, Message> stub_;
};

}  // namespace

std::unique_ptr<Api> connect_to_server(const std::string& address) {
  return std::make_unique<GrpcClient>(address);
}

}  // namespace akin
