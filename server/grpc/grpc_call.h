#pragma once

#include <google/protobuf/descriptor.h>
#include <grpcpp/grpcpp.h>
#include <grpcpp/support/async_stream.h>
#include <grpcpp/support/async_unary_call.h>

#include <mutex>

#include "server/gate/gate.h"
#include "server/gate/pace.h"

namespace akin {

/// One call to the gRPC server, from before it arrives until it has been answered. It takes the
/// request as bytes: generated code would parse it before the gate had seen its caller or its size.
class GrpcCall {
 public:
  explicit GrpcCall(const google::protobuf::MethodDescriptor& method);
  GrpcCall(const GrpcCall&) = delete;
  GrpcCall& operator=(const GrpcCall&) = delete;
  ~GrpcCall();

  const google::protobuf::MethodDescriptor& method() const { return method_; }

  /// Once the call has arrived: passes it through `gate`, and returns when it is over.
  void answer(Gate& gate);

 private:
  template <typename Generated>
  friend class RawService;

  void receive_stream(Message& whole, const Gate::ReportSize& report_size);
  void finish(const grpc::ByteBuffer& response, const grpc::Status& status);
  /// Waits for the read or write that is in progress, and says whether it succeeded. Cancels the
  /// call if the caller does not keep up the pace.
  bool await_operation(Pace& pace);
  bool has_given_up();

  const google::protobuf::MethodDescriptor& method_;
  grpc::CompletionQueue events_;  // Of this call alone. The tags are `this` and `&is_over_`.
  grpc::ServerContext context_;
  grpc::ByteBuffer request_;
  grpc::ServerAsyncResponseWriter<grpc::ByteBuffer> responder_{&context_};
  grpc::ServerAsyncReader<grpc::ByteBuffer, grpc::ByteBuffer> stream_{&context_};

  bool was_cut_off_ = false;

  std::mutex mutex_;  // For `has_given_up`, which any thread may ask.
  bool is_over_ = false;
};

/// A `Generated` service whose calls arrive as `GrpcCall`s.
template <typename Generated>
class RawService final : public Generated::Service {
 public:
  explicit RawService(const google::protobuf::ServiceDescriptor& service) {
    for (int i = 0; i < service.method_count(); ++i) this->MarkMethodRaw(i);
  }

  /// `call` is the tag that comes out of `arrivals` once someone has made it.
  void expect(GrpcCall* call, grpc::ServerCompletionQueue* arrivals) {
    const int index = call->method().index();
    if (call->method().client_streaming()) {
      this->RequestAsyncClientStreaming(index, &call->context_, &call->stream_, &call->events_,
                                        arrivals, call);
    } else {
      this->RequestAsyncUnary(index, &call->context_, &call->request_, &call->responder_,
                              &call->events_, arrivals, call);
    }
  }
};

}  // namespace akin
