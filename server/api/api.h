#pragma once

#include <cstddef>
#include <generator>
#include <utility>

namespace google::protobuf {
class Message;
}

namespace akin {

using google::protobuf::Message;

/// The most audio that one request may carry.
constexpr std::size_t max_upload_bytes = std::size_t{256} << 20;

/// With room for the other fields, so that the service can name the limit on audio itself.
constexpr std::size_t max_request_bytes = max_upload_bytes + (std::size_t{2} << 20);

/// The most matches or tracks in one answer. With usual metadata, that is within the 4 MiB that
/// gRPC clients accept.
constexpr int max_results = 1000;

/// How far down the matches of one question its pages reach.
constexpr int max_depth = 10'000;

/// The calls in proto/akin/v1, wherever they are answered. Each request type belongs to one call,
/// so the request alone says which is meant. Thread-safe.
class Api {
 public:
  virtual ~Api() = default;

  /// Fills `response`, which is of the call's response type, or throws `Error`.
  virtual void call(const Message& request, Message& response) = 0;

  template <typename Response>
  Response ask(const Message& request) {
    Response response;
    call(request, response);
    return response;
  }

  /// Each page of a listing, asked for only once the last has been used.
  template <typename Response, typename Request>
  std::generator<Response> pages(Request request) {
    do {
      auto page = ask<Response>(request);
      request.set_page_token(page.next_page_token());
      co_yield std::move(page);
    } while (!request.page_token().empty());
  }
};

}  // namespace akin
