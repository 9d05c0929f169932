#include "server/api/json.h"

#include <google/protobuf/io/coded_stream.h>
#include <google/protobuf/io/zero_copy_stream_impl_lite.h>
#include <google/protobuf/util/json_util.h>
#include <google/protobuf/util/type_resolver_util.h>

#include "common/core/error.h"
#include "server/api/parsed_size.h"

namespace akin {

namespace protobuf = google::protobuf;

namespace {

protobuf::util::TypeResolver* all_types() {
  static protobuf::util::TypeResolver* const types =
      protobuf::util::NewTypeResolverForDescriptorPool("",
                                                       protobuf::DescriptorPool::generated_pool());
  return types;
}

std::string to_json_at_once(const Message& message) {
  protobuf::util::JsonPrintOptions options;
  options.preserve_proto_field_names = true;
  options.always_print_primitive_fields = true;
  // MessageToJsonString would list a map's entries in an order that changes from run to run.
  std::string binary;
  {
    protobuf::io::StringOutputStream stream(&binary);
    protobuf::io::CodedOutputStream coded(&stream);
    coded.SetSerializationDeterministic(true);
    message.SerializeToCodedStream(&coded);
  }
  std::string json;
  if (const auto status =
          BinaryToJsonString(all_types(), '/' + message.GetTypeName(), binary, &json, options);
      !status.ok()) {
    throw Error(Error::Kind::internal, status.ToString());
  }
  return json;
}

}  // namespace

// The library builds a tree of ten times a message's size, so a list is converted item by item.
std::string to_json(const Message& message) {
  const protobuf::Descriptor& type = *message.GetDescriptor();
  const protobuf::FieldDescriptor* list = type.field_count() == 1 ? type.field(0) : nullptr;
  if (list == nullptr || !list->is_repeated() || list->is_map() ||
      list->message_type() == nullptr) {
    return to_json_at_once(message);
  }
  const protobuf::Reflection& reflection = *message.GetReflection();
  std::string json = "{\"" + list->name() + "\":[";
  for (int i = 0; i < reflection.FieldSize(message, list); ++i) {
    if (i > 0) json += ',';
    json += to_json_at_once(reflection.GetRepeatedMessage(message, list, i));
  }
  json += "]}";
  return json;
}

std::string json_to_wire(const std::string& json, const Message& pattern) {
  std::string wire;
  const auto status = JsonToBinaryString(all_types(), '/' + pattern.GetTypeName(), json, &wire);
  if (!status.ok()) throw Error(Error::Kind::invalid_argument, std::string(status.message()));
  return wire;
}

void parse_json(const std::string& json, Message& message) {
  check_parsed(message.ParseFromString(json_to_wire(json, message)));
}

}  // namespace akin
