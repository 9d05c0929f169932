#include "server/service/json.h"

#include <google/protobuf/util/json_util.h>

#include "common/core/error.h"

namespace akin {

std::string to_json(const Message& message) {
  google::protobuf::util::JsonPrintOptions options;
  options.preserve_proto_field_names = true;
  options.always_print_primitive_fields = true;
  std::string json;
  if (const auto status = MessageToJsonString(message, &json, options); !status.ok()) {
    throw Error(Error::Kind::internal, status.ToString());
  }
  return json;
}

void parse_json(const std::string& json, Message& message) {
  if (const auto status = google::protobuf::util::JsonStringToMessage(json, &message);
      !status.ok()) {
    throw Error(Error::Kind::invalid_argument, std::string(status.message()));
  }
}

}  // namespace akin
