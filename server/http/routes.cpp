#include "server/http/routes.h"

#include <httplib.h>

#include <format>
#include "akin/v1/search.pb.h"
#include "common/audio/input.h"
#include "common/core/text.h"
#include "server/api/json.h"
#include "server/api/methods.h"
#include "server/api/status_codes.h"
#include "server/http/connection.h"
#include "server/http/hardening.h"
#include "server/http/openapi.h"
#include "server/http/origin.h"
#include "server/http/request_body.h"
#include "server/messages/arguments.h"

namespace akin {
namespace {

using google::protobuf::MethodDescriptor;
using httplib::Request;
using httplib::Response;

constexpr const char* json_type = "application/json";
constexpr std::size_t audio_piece_bytes = 1 << 16;

/// JSON carries audio in base 64, which takes four bytes for three.
constexpr std::size_t max_body_bytes = max_request_bytes / 3 * 4;

/// A body is read to its end, and dropped, even after its call has been refused. Otherwise the
/// library would read what is left as the connection's next request.
void discard(const httplib::ContentReader& read) {
  read([](const char*, std::size_t) { return true; });
}

void send_error(const Error& error, Response& response) {
  response.status = status_code(error.kind()).http;
  response.set_content(to_json(to_failure(error)) + '\n', json_type);
  if (error.kind() == Error::Kind::unauthenticated)
    response.set_header("WWW-Authenticate", "Bearer");
  if (error.kind() == Error::Kind::overloaded) response.set_header("Retry-After", "1");
}

/// The text keeps the answer's share of memory until it has been sent.
void send_answer(Gate::Answer answer, Response& response) {
  const auto text = std::make_shared<const std::string>(to_json(*answer.message) + '\n');
  response.set_content_provider(
      text->size(), json_type,
      [text, memory = std::move(answer.memory)](std::size_t offset, std::size_t length,
                                                httplib::DataSink& sink) {
        return sink.write(text->data() + offset, length);
      });
}

void send_picture(ByteView picture, Response& response) {
  response.set_header("Cache-Control", "private, max-age=3600");
  response.status = picture.empty() ? 204 : 200;
  const std::string_view bytes = as_text(picture);
  if (!bytes.empty())
    response.set_content(bytes.data(), bytes.size(),
                         bytes.starts_with("\x89PNG") ? "image/png" : "image/jpeg");
}

std::string audio_type(const std::string& extension) {
  static const std::map<std::string, std::string> types = {
      {".aac", "audio/aac"},  {".flac", "audio/flac"}, {".m4a", "audio/mp4"},
      {".mp3", "audio/mpeg"}, {".ogg", "audio/ogg"},   {".opus", "audio/ogg"},
      {".wav", "audio/wav"},  {".webm", "audio/webm"}};
  const auto found = types.find(ascii_lower(extension));
  return found == types.end() ? "application/octet-stream" : found->second;
}

class Routes {
 public:
  Routes(Gate& gate, std::vector<std::string> allowed_hosts)
      : gate_(gate), allowed_hosts_(std::move(allowed_hosts)) {}

  void call(const Request& request, Response& response, const httplib::ContentReader& read) const {
    bool was_read = false;
    try {
      const auto receive = [&](Message& message, const Gate::ReportSize& report_size) {
        parse_request(read_body(request, read, report_size, was_read), request.params, message,
                      report_size);
      };
      Gate::Answer answer =
          gate_.call({method_at(request.path), authorization(request),
                      std::bind_front(&Connection::has_ended, &Connection::current()), receive});
      send_answer(std::move(answer), response);
    } catch (...) {
      if (!was_read && has_body(request)) discard(read);
      throw;
    }
  }

  void audio(const Request& request, Response& response) const {
    const std::string format = request.get_param_value("format");
    if (!format.empty() && format != "wav" && format != "picture") {
      throw Error(Error::Kind::invalid_argument, "format: give wav or picture, or leave it out");
    }
    Gate::Listener listener{.ticket = request.get_param_value("ticket")};
    // With no token to sign it with, a ticket proves nothing of where a request comes from.
    if (listener.ticket.empty() || gate_.options().policy.is_open())
      listener.authorization = authorization(request);
    if (format == "picture")
      return send_picture(gate_.picture(listener, request.matches[1]), response);
    const Input file = gate_.audio(listener, request.matches[1], !format.empty());
    Connection::current().allow_long_pauses();
    fit_range(request, file.size);
    response.set_header("Accept-Ranges", "bytes");
    response.set_header("Cache-Control", "no-store");
    response.set_content_provider(
        file.size, audio_type(file.extension),
        [file](std::size_t offset, std::size_t length, httplib::DataSink& sink) {
          Bytes piece(std::min(length, audio_piece_bytes));
          try {
            piece.resize(file.read(offset, piece));
          } catch (const Error&) {
            return false;
          }
          return !piece.empty() && sink.write(as_text(piece).data(), piece.size());
        });
  }

  void metrics(const Request& request, Response& response) const {
    response.set_content(gate_.metrics_report(authorization(request)), "text/plain; version=0.0.4");
  }

 private:
  static const MethodDescriptor& method_at(const std::string& path) {
    for (const MethodDescriptor* method : all_methods()) {
      if (path == http_path_of(*method)) return *method;
    }
    throw Error(Error::Kind::not_found, "there is no such call: the path is /v1/SERVICE/CALL");
  }

  static bool has_body(const Request& request) {
    return request.has_header("Content-Length") || request.has_header("Transfer-Encoding");
  }

  static std::string read_body(const Request& request, const httplib::ContentReader& read,
                               const Gate::ReportSize& report_size, bool& was_read) {
    std::string body;
    if (!has_body(request)) return body;
    std::exception_ptr refusal;
    was_read = true;
    const bool complete = read([&](const char* data, std::size_t size) {
      try {
        if (refusal) return true;
        if (body.size() + size > max_body_bytes) check_upload_size("the body", body.size() + size);
        report_size(body.size() + size);
        body.append(data, size);
      } catch (const Error&) {
        refusal = std::current_exception();
        body = std::string();
      }
      return true;
    });
    if (refusal) std::rethrow_exception(refusal);
    if (!complete) throw Error(Error::Kind::cancelled, "the body did not all arrive");
    return body;
  }

  /// A request that will not be asked for a token must come from this server's own page, or from
  /// no page at all.
  std::string authorization(const Request& request) const {
    std::string header = request.get_header_value("Authorization");
    const AccessPolicy& policy = gate_.options().policy;
    if (policy.is_open() || (policy.allow_anonymous && header.empty())) {
      check_origin({request.get_header_value("Host"), request.get_header_value("Origin"),
                    request.get_header_value("Sec-Fetch-Site")},
                   allowed_hosts_);
    }
    return header;
  }

  Gate& gate_;
  std::vector<std::string> allowed_hosts_;
};

}  // namespace

void add_routes(httplib::Server& server, Gate& gate, std::vector<std::string> allowed_hosts) {
  const auto routes = std::make_shared<const Routes>(gate, std::move(allowed_hosts));
  server.Post(".*", [routes](const Request& request, Response& response,
                             const httplib::ContentReader& read) {
    routes->call(request, response, read);
  });
  server.Get(R"(/v1/audio/([\s\S]+))", [routes](const Request& request, Response& response) {
    routes->audio(request, response);
  });
  server.Get("/metrics", [routes](const Request& request, Response& response) {
    routes->metrics(request, response);
  });
  server.Get("/openapi.json", [](const Request&, Response& response) {
    static const std::string description = describe_in_openapi();
    response.set_content(description, json_type);
  });
  server.Get("/health", [&gate](const Request&, Response& response) {
    const bool is_healthy = gate.is_healthy();
    response.status = is_healthy ? 200 : 503;
    response.set_content(std::format("{{\"status\":\"{}SERVING\"}}\n", is_healthy ? "" : "NOT_"),
                         json_type);
  });
  server.set_exception_handler(
      [](const Request&, Response& response, const std::exception_ptr& thrown) {
        try {
          std::rethrow_exception(thrown);
        } catch (const std::exception& failure) {
          send_error(to_error(failure), response);
        }
      });
}

}  // namespace akin
