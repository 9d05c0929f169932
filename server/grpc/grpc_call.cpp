#include "server/grpc/grpc_call.h"

#include <grpcpp/support/proto_buffer_reader.h>

#include <optional>
#include "akin/v1/catalog.pb.h"
#include "common/core/text.h"
#include "server/api/parsed_size.h"
#include "server/api/status_codes.h"
#include "server/grpc/grpc_setup.h"
#include "server/grpc/peer_traffic.h"
#include "server/messages/arguments.h"

namespace akin {
namespace {

constexpr std::chrono::seconds traffic_check_interval(1);
/// Other calls on a connection count as its traffic too, so one message has this long at most.
constexpr std::chrono::minutes max_message_time(15);

/// Empties `wire`.
void parse(grpc::ByteBuffer& wire, Message& request, const Gate::ReportSize& report_size) {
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

}  // namespace

GrpcCall::GrpcCall(const google::protobuf::MethodDescriptor& method) : method_(method) {
  context_.AsyncNotifyWhenDone(&is_over_);
}

GrpcCall::~GrpcCall() { events_.Shutdown(); }

void GrpcCall::answer(Gate& gate) {
  const auto receive = [this](Message& request, const Gate::ReportSize& report_size) {
    method_.client_streaming() ? receive_stream(request, report_size)
                               : parse(request_, request, report_size);
  };
  Gate::Arrival arrival{method_, "", [this] { return has_given_up(); }, receive};
  const auto& headers = context_.client_metadata();
  if (const auto found = headers.find("authorization"); found != headers.end()) {
    arrival.authorization.assign(found->second.data(), found->second.size());
  }

  try {
    const Gate::Answer answer = gate.call(arrival);
    const grpc::Slice wire(answer.message->SerializeAsString());
    finish(grpc::ByteBuffer(&wire, 1), grpc::Status::OK);
  } catch (const Error& error) {
    const StatusCode& code = status_code(error.kind());
    context_.AddTrailingMetadata(reason_trailer, std::string(code.reason));
    finish({}, {static_cast<grpc::StatusCode>(code.grpc), to_utf8(error.what())});
  }
}

/// Merges the messages of AddTrack, the one call that takes a stream, and joins their audio.
void GrpcCall::receive_stream(Message& whole, const Gate::ReportSize& report_size) {
  auto& upload = dynamic_cast<v1::AddTrackRequest&>(whole);
  std::size_t received = 0;
  for (Pace pace; stream_.Read(&request_, this), await_operation(pace);) {
    pace.count_progress(request_.Length());
    v1::AddTrackRequest piece;
    parse(request_, piece, [&](std::size_t bytes) { report_size(received += bytes); });
    upload.mutable_audio()->append(piece.audio());
    check_upload_size("audio", upload.audio().size());
    piece.clear_audio();
    upload.MergeFrom(piece);
  }
  // A broken stream ends as a finished one does, and half a file must not become a track.
  if (was_cut_off_ || has_given_up())
    throw Error(Error::Kind::cancelled, "the upload was cancelled");
}

void GrpcCall::finish(const grpc::ByteBuffer& response, const grpc::Status& status) {
  // Each leaves the response out unless the status is OK.
  if (method_.client_streaming()) {
    stream_.Finish(response, status, this);
  } else {
    responder_.Finish(response, status, this);
  }
  Pace pace;
  await_operation(pace);
  void* tag = nullptr;
  bool succeeded = false;
  if (!is_over_) events_.Next(&tag, &succeeded);
}

bool GrpcCall::await_operation(Pace& pace) {
  const auto latest = Pace::Clock::now() + max_message_time;
  std::optional<std::uint64_t> bytes_moved;
  while (true) {
    void* tag = nullptr;
    bool succeeded = false;
    const auto next_check = std::chrono::system_clock::now() + traffic_check_interval;
    if (events_.AsyncNext(&tag, &succeeded, next_check) == grpc::CompletionQueue::GOT_EVENT) {
      if (tag == this) return succeeded;
      is_over_ = true;
      continue;
    }
    const std::uint64_t now_moved = bytes_moved_with(context_.peer());
    if (bytes_moved && now_moved > *bytes_moved) pace.count_progress(now_moved - *bytes_moved);
    bytes_moved = now_moved;
    if (Pace::Clock::now() > std::min(pace.deadline(), latest)) {
      was_cut_off_ = true;
      context_.TryCancel();
    }
  }
}

bool GrpcCall::has_given_up() {
  const std::scoped_lock lock(mutex_);
  void* tag = nullptr;
  bool succeeded = false;
  is_over_ = is_over_ || events_.AsyncNext(&tag, &succeeded, gpr_time_0(GPR_CLOCK_MONOTONIC)) ==
                             grpc::CompletionQueue::GOT_EVENT;
  return is_over_;  // Nothing has been answered yet, so the call can only have been cancelled.
}

}  // namespace akin
