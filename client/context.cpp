#include "client/context.h"

#include <cstdlib>

#include "indexer/worker_pool.h"
#include "server/grpc/grpc_client.h"
#include "server/service/service.h"

namespace akin {
namespace {

std::filesystem::path path_variable(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : value;
}

}  // namespace

std::filesystem::path Context::catalog_folder() const {
  if (!db.empty()) return db;
  if (const auto data = path_variable("XDG_DATA_HOME"); data.is_absolute()) return data / "akin";
  if (const auto home = path_variable("HOME"); !home.empty()) return home / ".local/share/akin";
  throw Error(Error::Kind::invalid_argument, "there is no home folder: name a catalogue with --db");
}

std::unique_ptr<Api> Context::open_api() const {
  if (!server.empty()) return connect_to_server(server);
  return std::make_unique<Service>(catalog_folder(), WorkerOptions{});
}

}  // namespace akin
