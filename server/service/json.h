#pragma once

#include <string>

#include "server/service/api.h"

namespace akin {

/// The protobuf JSON mapping, on one line, with the proto's own field names and every field.
std::string to_json(const Message& message);

}  // namespace akin
