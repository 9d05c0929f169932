#pragma once

#include <string>

#include "server/api/api.h"

namespace akin {

/// The protobuf JSON mapping, on one line, with the proto's own field names and every field.
std::string to_json(const Message& message);

/// A message of `pattern`'s type, in the binary format. Throws `invalid_argument`, naming the
/// field, unless `json` is such a message.
std::string json_to_wire(const std::string& json, const Message& pattern);

/// Throws likewise.
void parse_json(const std::string& json, Message& message);

}  // namespace akin
