#include "client/context.h"

#include <algorithm>
#include <cstdlib>

#include "client/network.h"
#include "common/core/mapped_file.h"
#include "common/core/text.h"
#include "common/workers/worker_pool.h"
#include "server/calls/service.h"

namespace akin {
namespace {

std::string variable(const std::string& name) {
  const char* value = std::getenv(name.c_str());
  return value == nullptr ? "" : value;
}

}  // namespace

std::filesystem::path user_folder(const std::string& name, const char* in_home,
                                  const std::string& remedy) {
  if (const std::filesystem::path folder = variable(name); folder.is_absolute())
    return folder / "akin";
  if (const std::filesystem::path home = variable("HOME"); !home.empty())
    return home / in_home / "akin";
  throw Error(Error::Kind::invalid_argument, "there is no home folder: " + remedy);
}

std::filesystem::path Context::catalog_folder() const {
  if (!db.empty()) return db;
  return user_folder("XDG_DATA_HOME", ".local/share", "name a catalogue with --db");
}

std::unique_ptr<Api> Context::open_api() const {
  if (!server.empty()) return network->connect(*this);
  return std::make_unique<Service>(catalog_folder(), WorkerOptions{});
}

std::string read_token(const std::string& name) {
  const std::string file = variable(name + "_FILE");
  std::string token(
      trim(without_byte_order_mark(file.empty() ? variable(name) : read_whole_file(file))));
  const auto is_visible = [](char c) { return c > ' ' && c <= '~'; };
  if (!std::ranges::all_of(token, is_visible) || (token.empty() && !file.empty())) {
    throw Error(
        Error::Kind::invalid_argument,
        (file.empty() ? name : file) + " must hold a token of printable ASCII, with no spaces");
  }
  return token;
}

}  // namespace akin
