#pragma once

#include <google/protobuf/descriptor.h>

#include <memory>
#include <vector>

#include "server/api/api.h"

namespace akin {

std::vector<const google::protobuf::ServiceDescriptor*> all_services();

/// Every call in the API.
const std::vector<const google::protobuf::MethodDescriptor*>& all_methods();

std::unique_ptr<Message> new_message(const google::protobuf::Descriptor* type);

const google::protobuf::MethodDescriptor& method_taking(const Message& request);

/// As "/v1/Search/FindSimilar".
std::string http_path_of(const google::protobuf::MethodDescriptor& method);

}  // namespace akin
