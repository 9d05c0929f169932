#include "server/api/fields.h"

#include <google/protobuf/message.h>

namespace akin {

using google::protobuf::FieldDescriptor;

void for_each_field(Message& message,
                    const std::function<void(Message&, const FieldDescriptor&)>& visit) {
  const google::protobuf::Reflection& reflection = *message.GetReflection();
  std::vector<const FieldDescriptor*> fields;
  reflection.ListFields(message, &fields);
  for (const FieldDescriptor* field : fields) {
    visit(message, *field);
    if (field->message_type() == nullptr || field->is_map()) continue;
    if (field->is_repeated()) {
      for (int i = 0; i < reflection.FieldSize(message, field); ++i) {
        for_each_field(*reflection.MutableRepeatedMessage(&message, field, i), visit);
      }
    } else if (reflection.HasField(message, field)) {
      for_each_field(*reflection.MutableMessage(&message, field), visit);
    }
  }
}

std::size_t audio_bytes(Message& request) {
  std::size_t bytes = 0;
  for_each_field(request, [&](const Message& holder, const FieldDescriptor& field) {
    std::string unused;
    if (field.name() == "audio")
      bytes += holder.GetReflection()->GetStringReference(holder, &field, &unused).size();
  });
  return bytes;
}

}  // namespace akin
