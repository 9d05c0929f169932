#pragma once

#include <filesystem>
#include <memory>
#include <string>

#include "server/api/api.h"

namespace akin {

struct ClientOptions {
  std::string token;  ///< Sent with each call, unless empty.
  bool tls = false;
  std::filesystem::path tls_authority;  ///< A PEM file to trust in place of the system's.
};

/// The `Api` of the server at `address`, as HOST:PORT. It connects on the first call.
std::unique_ptr<Api> connect_to_server(const std::string& address,
                                       const ClientOptions& options = {});

}  // namespace akin
