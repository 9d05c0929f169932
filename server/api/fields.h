#pragma once

#include <functional>

#include "server/api/api.h"

namespace google::protobuf {
class FieldDescriptor;
}

namespace akin {

/// Calls `visit(holder, field)` for each field that is set in `message` or in a message inside it.
/// It may clear the field. A map is one field.
void for_each_field(
    Message& message,
    const std::function<void(Message&, const google::protobuf::FieldDescriptor&)>& visit);

/// The bytes in all `audio` fields.
std::size_t audio_bytes(Message& request);

}  // namespace akin
