#pragma once

#include <string>
#include <vector>

#include "server/gate/gate.h"

namespace httplib {
class Server;
}

namespace akin {

/// Adds the paths of the API. `gate` must outlive the server.
void add_routes(httplib::Server& server, Gate& gate, std::vector<std::string> allowed_hosts);

}  // namespace akin
