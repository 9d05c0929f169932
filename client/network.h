#pragma once

#include <memory>
#include <string>
#include <vector>

#include "server/gate/gate.h"

namespace akin {

struct Context;

struct ServeOptions {
  std::string listen = "127.0.0.1:50051";
  std::string http = "127.0.0.1:8080";
  bool allow_anonymous = false;
  std::vector<std::string> allowed_hosts;
  bool read_only = false;
  std::vector<std::string> watched;
  std::string tls_certificate;
  std::string tls_key;
  int max_queries = GateOptions().max_queries;
  std::string log_format = "text";
};

/// All that needs gRPC, HTTP or TLS. Loading their 60 libraries would double the time of a quick
/// command, so `akin` has none of it, and hands such a command over to `akin-network`, which is the
/// same program with client/network linked in.
struct Network {
  /// To the context's server.
  std::unique_ptr<Api> (*connect)(const Context& context);
  /// Returns once the process has been told to stop.
  void (*serve)(const Context& context, const ServeOptions& options);
};

}  // namespace akin
