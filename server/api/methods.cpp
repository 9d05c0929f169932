#include "server/api/methods.h"

#include "akin/v1/catalog.pb.h"
#include "akin/v1/search.pb.h"
#include "common/core/error.h"

namespace akin {

using google::protobuf::MethodDescriptor;

std::vector<const google::protobuf::ServiceDescriptor*> all_services() {
  return {v1::FindSimilarRequest::descriptor()->file()->service(0),
          v1::Status::descriptor()->file()->service(0)};
}

const std::vector<const MethodDescriptor*>& all_methods() {
  static const std::vector<const MethodDescriptor*> methods = [] {
    std::vector<const MethodDescriptor*> found;
    for (const auto* service : all_services()) {
      for (int i = 0; i < service->method_count(); ++i) found.push_back(service->method(i));
    }
    return found;
  }();
  return methods;
}

std::unique_ptr<Message> new_message(const google::protobuf::Descriptor* type) {
  return std::unique_ptr<Message>(
      google::protobuf::MessageFactory::generated_factory()->GetPrototype(type)->New());
}

const MethodDescriptor& method_taking(const Message& request) {
  for (const MethodDescriptor* method : all_methods()) {
    if (method->input_type() == request.GetDescriptor()) return *method;
  }
  throw Error(Error::Kind::internal, "no call takes a " + request.GetTypeName());
}

std::string http_path_of(const MethodDescriptor& method) {
  return "/v1/" + method.service()->name() + '/' + method.name();
}

}  // namespace akin
