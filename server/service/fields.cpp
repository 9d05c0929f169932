#include "server/service/fields.h"

#include <google/protobuf/message.h>

#include <set>
#include <vector>

namespace akin {
namespace {

using google::protobuf::FieldDescriptor;
using google::protobuf::Reflection;

std::vector<const FieldDescriptor*> set_fields(const Message& message) {
  std::vector<const FieldDescriptor*> fields;
  message.GetReflection()->ListFields(message, &fields);
  return fields;
}

bool holds_messages(const FieldDescriptor* field) {
  return field->type() == FieldDescriptor::TYPE_MESSAGE && !field->is_map();
}

}  // namespace

std::size_t audio_bytes(const Message& request) {
  const Reflection& reflection = *request.GetReflection();
  std::size_t bytes = 0;
  for (const FieldDescriptor* field : set_fields(request)) {
    if (field->name() == "audio") {
      std::string unused;
      bytes += reflection.GetStringReference(request, field, &unused).size();
    } else if (holds_messages(field) && field->is_repeated()) {
      for (int i = 0; i < reflection.FieldSize(request, field); ++i) {
        bytes += audio_bytes(reflection.GetRepeatedMessage(request, field, i));
      }
    } else if (holds_messages(field)) {
      bytes += audio_bytes(reflection.GetMessage(request, field));
    }
  }
  return bytes;
}

void redact(Message& response) {
  static const std::set<std::string> private_fields = {"lyrics", "path"};
  const Reflection& reflection = *response.GetReflection();
  for (const FieldDescriptor* field : set_fields(response)) {
    if (private_fields.contains(field->name()) || field->type() == FieldDescriptor::TYPE_BYTES) {
      reflection.ClearField(&response, field);
    } else if (holds_messages(field) && field->is_repeated()) {
      for (int i = 0; i < reflection.FieldSize(response, field); ++i) {
        redact(*reflection.MutableRepeatedMessage(&response, field, i));
      }
    } else if (holds_messages(field)) {
      redact(*reflection.MutableMessage(&response, field));
    }
  }
}

}  // namespace akin
