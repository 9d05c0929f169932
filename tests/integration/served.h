#pragma once

#include <optional>

#include "client/network/grpc_client.h"
#include "tests/integration/untidy.h"

namespace akin::testing {

/// A collection with `akin serve` running on it, on free loopback ports.
class Served : public Untidy {
 protected:
  struct HttpAnswer {
    int status;
    std::string body;
  };

  /// Starts the server, in place of any earlier one. `variables` are as NAME=VALUE, and may be
  /// followed by a program that runs it.
  void serve(const Arguments& options = {}, const Arguments& variables = {});

  /// Asks the HTTP front through curl.
  HttpAnswer http(const std::string& path, const Arguments& options = {}) const;

  /// Sends `song(number)` through AddTrack.
  v1::Track upload_song(unsigned number, const std::string& id) const;

  v1::FindSimilarResponse similar_to(const std::string& id) const;

  std::optional<Process> server;
  std::string address;
  std::string http_address;
  std::unique_ptr<Api> client;
};

}  // namespace akin::testing
