#pragma once

#include <filesystem>
#include <memory>
#include <string>

#include "server/api/api.h"

namespace akin {

struct Network;

/// The options that commands share.
struct Context {
  std::string db;
  std::string server;
  bool tls = false;
  std::string tls_authority;
  bool json = false;
  const Network* network = nullptr;  ///< Set for every command that needs it.

  /// `db`, or else `akin` under the XDG data folder.
  std::filesystem::path catalog_folder() const;

  /// The server if one is named, and otherwise the catalogue, in this process.
  std::unique_ptr<Api> open_api() const;
};

/// `akin` under the folder in the XDG variable `name`, or else under `in_home` in the home folder.
/// If there is neither, it throws `invalid_argument` with `remedy`.
std::filesystem::path user_folder(const std::string& name, const char* in_home,
                                  const std::string& remedy);

/// The token in the variable `name`, or in the file that `name`_FILE names; empty if neither is
/// set. Tokens are never options, which any user could read in the list of processes.
std::string read_token(const std::string& name);

}  // namespace akin
