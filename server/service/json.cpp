#include "server/service/json.h"

#include <google/protobuf/io/coded_stream.h>
#include <google/protobuf/io/zero_copy_stream_impl_lite.h>
#include <google/protobuf/util/json_util.h>
#include <google/protobuf/util/type_resolver_util.h>

#include "common/core/error.h"

namespace akin {

namespace protobuf = google::protobuf;

std::string to_json(const Message& message) {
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
  static protobuf::util::TypeResolver* const types =
      protobuf::util::NewTypeResolverForDescriptorPool("",
                                                       protobuf::DescriptorPool::generated_pool());
  std::string json;
  if (const auto status =
          BinaryToJsonString(types, '/' + message.GetTypeName(), binary, &json, options);
      !status.ok()) {
    throw Error(Error::Kind::internal, status.ToString());
  }
  return json;
}

void parse_json(const std::string& json, Message& message) {
  if (const auto status = protobuf::util::JsonStringToMessage(json, &message); !status.ok()) {
    throw Error(Error::Kind::invalid_argument, std::string(status.message()));
  }
}

}  // namespace akin
