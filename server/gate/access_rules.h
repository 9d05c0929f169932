#pragma once

#include "server/api/api.h"
#include "server/api/caller.h"

namespace google::protobuf {
class FieldDescriptor;
class MethodDescriptor;
}  // namespace google::protobuf

// Enforces the options of proto/akin/v1/access.proto.

namespace akin {

Access access_needed(const google::protobuf::MethodDescriptor& method);

/// Whether a field must declare that it is open before an anonymous caller gets it in an answer.
bool holds_text(const google::protobuf::FieldDescriptor& field);

/// Throws `forbidden` if `request` sets a field that needs more than `access`.
void check_fields(Message& request, Access access);

/// Clears the fields that need more than `access`.
void redact(Message& response, Access access);

}  // namespace akin
