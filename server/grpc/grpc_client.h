#pragma once

#include <memory>
#include <string>

#include "server/service/api.h"

namespace akin {

/// The `Api` of the server at `address`, as HOST:PORT. It connects on the first call.
std::unique_ptr<Api> connect_to_server(const std::string& address);

}  // namespace akin
