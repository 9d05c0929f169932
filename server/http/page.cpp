#include "server/http/page.h"

#include <httplib.h>

#include <filesystem>

#include "common/core/error.h"
#include "server/web/web_assets.h"

namespace akin {
namespace {

/// Only the page's own files run, no text can become markup, and no other page may frame it.
/// A dropped file plays from `blob:`, and a comparison's clips from `data:`.
constexpr const char* content_security_policy =
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "media-src 'self' blob: data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
    "require-trusted-types-for 'script'; trusted-types 'none'";

void send_asset(const std::string& name, httplib::Response& response) {
  static const std::map<std::string, std::string> types = {
      {".css", "text/css"},
      {".html", "text/html"},
      {".js", "text/javascript"},
      {".svg", "image/svg+xml"},
  };
  const auto asset = web_assets().find(name);
  if (asset == web_assets().end()) throw Error(Error::Kind::not_found, "the page has no such file");
  response.set_header("Content-Security-Policy", content_security_policy);
  response.set_header("Referrer-Policy", "same-origin");
  response.set_header("Cache-Control", "no-cache");
  response.set_content(std::string(asset->second),
                       types.at(std::filesystem::path(name).extension()) + "; charset=utf-8");
}

}  // namespace

void add_page(httplib::Server& server) {
  server.Get("/", [](const httplib::Request&, httplib::Response& response) {
    send_asset("index.html", response);
  });
  server.Get(R"(/web/(.+\.(?:css|js|svg)))",
             [](const httplib::Request& request, httplib::Response& response) {
               send_asset(request.matches[1], response);
             });
}

}  // namespace akin
