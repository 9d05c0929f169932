#include "server/http/hardening.h"

#include <httplib.h>

namespace akin {
namespace {

using httplib::Request;
using httplib::Response;
using Outcome = httplib::Server::HandlerResponse;

/// The library owns each request, and offers no other way to change how it treats one.
Request& editable(const Request& request) { return const_cast<Request&>(request); }

Outcome before_routing(const Request& request, Response& response) {
  // Bodies are read as they are, whatever their label, and compressing costs more than it saves.
  editable(request).headers.erase("Content-Type");
  editable(request).headers.erase("Accept-Encoding");
  if (!request.path.starts_with("/v1/audio/")) editable(request).ranges.clear();
  if (request.method == "GET" || request.method == "HEAD" || request.method == "POST") {
    return Outcome::Unhandled;
  }
  response.status = 405;
  return Outcome::Handled;
}

Outcome before_error(const Request& request, Response& response) {
  editable(request).ranges.clear();
  if (!response.body.empty()) return Outcome::Handled;  // akin's own, which has read the request.
  const std::string text =
      "akin cannot serve this request. A call is POST /v1/SERVICE/CALL: see docs/api.md\n";
  response.set_header("Connection", "close");
  response.set_content_provider(text.size(), "text/plain",
                                [text](std::size_t, std::size_t, httplib::DataSink& sink) {
                                  sink.write(text.data(), text.size());
                                  return false;  // The only way to have the connection closed.
                                });
  return Outcome::Handled;
}

}  // namespace

void harden(httplib::Server& server) {
  server.set_pre_routing_handler(before_routing);
  server.set_error_handler(httplib::Server::HandlerWithResponse(before_error));
  server.set_default_headers(
      {{"X-Content-Type-Options", "nosniff"}, {"Cross-Origin-Resource-Policy", "same-origin"}});
}

void fit_range(const Request& request, ssize_t size) {
  httplib::Ranges& ranges = editable(request).ranges;
  if (ranges.size() != 1 || ranges[0].first >= size ||
      (ranges[0].first < 0 && ranges[0].second <= 0)) {
    return ranges.clear();  // A server may always send the whole.
  }
  ranges[0].second = std::min(ranges[0].second, ranges[0].first < 0 ? size : size - 1);
}

}  // namespace akin
