#pragma once

#include <string>

#include "server/service/api.h"

namespace akin {

/// The protobuf JSON mapping, on one line, with the proto's own field names and every field.
std::string to_json(const Message& message);

/// Throws `invalid_argument`, naming the field, unless `json` is such a message.
void parse_json(const std::string& json, Message& message);

}  // namespace akin
