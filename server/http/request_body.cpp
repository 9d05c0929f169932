#include "server/http/request_body.h"

#include <google/protobuf/io/zero_copy_stream_impl_lite.h>
#include <google/protobuf/message.h>
#include <google/protobuf/struct.pb.h>

#include "common/core/error.h"
#include "common/core/text.h"
#include "server/api/json.h"
#include "server/api/parsed_size.h"

namespace akin {
namespace {

constexpr int max_parameter_depth = 4;

void set_audio(std::string audio, Message& request) {
  Message* holder = &request;
  if (const auto* seeds = request.GetDescriptor()->FindFieldByName("seeds")) {
    holder = request.GetReflection()->AddMessage(&request, seeds);
  }
  const auto* field = holder->GetDescriptor()->FindFieldByName("audio");
  if (field == nullptr)
    throw Error(Error::Kind::invalid_argument,
                "the body is not a JSON object, and this call takes no bare file");
  holder->GetReflection()->SetString(holder, field, std::move(audio));
}

/// `a.b=c` as `{"a": {"b": "c"}}`. The JSON mapping reads numbers and booleans from strings, and
/// takes one value for a list.
std::string to_json_object(std::string_view name, const std::string& value) {
  google::protobuf::Value whole;
  google::protobuf::Value* inner = &whole;
  for (int depth = 0; !name.empty() && depth < max_parameter_depth; ++depth) {
    const std::size_t end = std::min(name.find('.'), name.size());
    inner = &(*inner->mutable_struct_value()->mutable_fields())[to_utf8(name.substr(0, end))];
    name.remove_prefix(std::min(end + 1, name.size()));
  }
  inner->set_string_value(to_utf8(value));
  return to_json(whole);
}

}  // namespace

void parse_request(std::string body, const std::multimap<std::string, std::string>& parameters,
                   Message& request, const Gate::ReportSize& report_size) {
  // curl labels both kinds of body as a form, and no audio format starts with a brace.
  body.erase(0, body.size() - without_byte_order_mark(body).size());
  if (body.starts_with("--")) {
    throw Error(Error::Kind::invalid_argument,
                "post the file as it is, not as a form: with curl, --data-binary @FILE");
  }
  if (trim(body).starts_with('{')) {
    const std::string wire = json_to_wire(std::exchange(body, {}), request);
    google::protobuf::io::ArrayInputStream stream(wire.data(), wire.size());
    report_size(parsed_size(*request.GetDescriptor(), stream));
    check_parsed(request.ParseFromString(wire));
  } else if (!trim(body).empty()) {
    set_audio(std::move(body), request);
  }
  for (const auto& [name, value] : parameters) {
    const std::unique_ptr<Message> parameter(request.New());
    parse_json(to_json_object(name, value), *parameter);
    request.MergeFrom(*parameter);
  }
}

}  // namespace akin
