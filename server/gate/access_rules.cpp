#include "server/gate/access_rules.h"

#include "akin/v1/access.pb.h"
#include "server/api/fields.h"

namespace akin {
namespace {

using google::protobuf::FieldDescriptor;

Access to_access(v1::Access declared, Access if_undeclared) {
  switch (declared) {
    case v1::ACCESS_UNSPECIFIED:
      return if_undeclared;
    case v1::ANONYMOUS:
      return Access::anonymous;
    case v1::READ:
      return Access::read;
    default:
      return Access::write;
  }
}

Access access_needed(const FieldDescriptor& field, Access if_undeclared) {
  return to_access(field.options().GetExtension(v1::field_access), if_undeclared);
}

}  // namespace

Access access_needed(const google::protobuf::MethodDescriptor& method) {
  return to_access(method.options().GetExtension(v1::call_access), Access::write);
}

bool holds_text(const FieldDescriptor& field) {
  return field.is_map() || field.cpp_type() == FieldDescriptor::CPPTYPE_STRING;
}

void check_fields(Message& request, Access access) {
  if (access == Access::write) return;
  for_each_field(request, [&](const Message& /*holder*/, const FieldDescriptor& field) {
    check_access(access, access_needed(field, Access::anonymous), field.name());
  });
}

void redact(Message& response, Access access) {
  if (access == Access::write) return;
  for_each_field(response, [&](Message& holder, const FieldDescriptor& field) {
    if (access < access_needed(field, holds_text(field) ? Access::read : Access::anonymous)) {
      holder.GetReflection()->ClearField(&holder, &field);
    }
  });
}

}  // namespace akin
