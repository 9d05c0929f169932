#include "server/grpc/grpc_front.h"

#include <grpcpp/server_context.h>
#include <grpcpp/support/method_handler.h>
#include <grpcpp/support/proto_buffer_reader.h>

#include "akin/v1/catalog.pb.h"
#include "common/core/text.h"
#include "server/grpc/grpc_setup.h"
#include "server/service/arguments.h"
#include "server/service/parsed_size.h"
#include "server/service/status_codes.h"

namespace akin {
namespace {

using google::protobuf::MethodDescriptor;
using grpc::ByteBuffer;
using grpc::ServerContext;
using Stream = grpc::ServerReader<ByteBuffer>;

/// Empties `wire`.
void parse(ByteBuffer& wire, Message& request, const Gate::ReportSize& report_size) {
  {
    grpc::ProtoBufferReader reader(&wire);
    report_size(parsed_size(*request.GetDescriptor(), reader));
  }
  {
    grpc::ProtoBufferReader reader(&wire);
    check_parsed(request.ParseFromZeroCopyStream(&reader));
  }
  wire.Clear();
}

/// Merges the messages of AddTrack, the one call that takes a stream, and joins their audio.
void parse_upload(ServerContext& context, Stream& stream, v1::AddTrackRequest& whole,
                  const Gate::ReportSize& report_size) {
  std::size_t received = 0;
  for (ByteBuffer wire; stream.Read(&wire);) {
    v1::AddTrackRequest part;
    parse(wire, part, [&](std::size_t bytes) { report_size(received += bytes); });
    whole.mutable_audio()->append(part.audio());
    check_upload_size("audio", whole.audio().size());
    part.clear_audio();
    whole.MergeFrom(part);
  }
  // A broken stream ends as a finished one does, and half a file must not become a track.
  if (context.IsCancelled()) throw Error(Error::Kind::cancelled, "the upload was cancelled");
}

grpc::Status answer(Gate& gate, const MethodDescriptor& method, ServerContext& context,
                    ByteBuffer& response, decltype(Gate::Arrival::receive) receive) {
  Gate::Arrival arrival{method, "", [&] { return context.IsCancelled(); }, std::move(receive)};
  const auto& headers = context.client_metadata();
  if (const auto found = headers.find("authorization"); found != headers.end()) {
    arrival.authorization.assign(found->second.data(), found->second.size());
  }
  try {
    const grpc::Slice wire(gate.call(arrival)->SerializeAsString());
    response = ByteBuffer(&wire, 1);
    return grpc::Status::OK;
  } catch (const Error& error) {
    const StatusCode& code = status_code(error.kind());
    context.AddTrailingMetadata(reason_trailer, std::string(code.reason));
    return {static_cast<grpc::StatusCode>(code.grpc), to_utf8(error.what())};
  }
}

grpc::internal::MethodHandler* new_handler(Gate& gate, const MethodDescriptor& method) {
  if (method.client_streaming()) {
    return new grpc::internal::ClientStreamingHandler<Gate, ByteBuffer, ByteBuffer>(
        [&method](Gate* own, ServerContext* context, Stream* stream, ByteBuffer* response) {
          return answer(*own, method, *context, *response,
                        [&](Message& request, const auto& report_size) {
                          parse_upload(*context, *stream,
                                       dynamic_cast<v1::AddTrackRequest&>(request), report_size);
                        });
        },
        &gate);
  }
  return new grpc::internal::RpcMethodHandler<Gate, ByteBuffer, ByteBuffer>(
      [&method](Gate* own, ServerContext* context, const ByteBuffer* wire, ByteBuffer* response) {
        return answer(*own, method, *context, *response,
                      [&](Message& request, const auto& report_size) {
                        parse(const_cast<ByteBuffer&>(*wire), request,
                              report_size);  // Nothing reads it after.
                      });
      },
      &gate);
}

}  // namespace

GrpcFront::GrpcFront(Gate& gate, const google::protobuf::ServiceDescriptor& service) {
  using grpc::internal::RpcMethod;
  for (int i = 0; i < service.method_count(); ++i) {
    const MethodDescriptor* method = service.method(i);
    AddMethod(new grpc::internal::RpcServiceMethod(
        paths_.emplace_back(grpc_path(*method)).c_str(),
        method->client_streaming() ? RpcMethod::CLIENT_STREAMING : RpcMethod::NORMAL_RPC,
        new_handler(gate, *method)));
  }
}

}  // namespace akin
