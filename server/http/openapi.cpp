#include "server/http/openapi.h"

#include <google/protobuf/descriptor.pb.h>
#include <google/protobuf/descriptor_database.h>
#include <nlohmann/json.hpp>

#include "common/core/text.h"
#include "server/api/methods.h"
#include "server/api/release.h"

namespace akin {
namespace {

namespace protobuf = google::protobuf;
using Json = nlohmann::json;
using protobuf::FieldDescriptor;

constexpr unsigned char commented_descriptors[] = {
#include "commented_descriptors.inc"
};

void add_files(protobuf::SimpleDescriptorDatabase& database) {
  protobuf::FileDescriptorSet files;
  files.ParseFromArray(commented_descriptors, sizeof commented_descriptors);
  protobuf::FileDescriptorProto::descriptor()->file()->CopyTo(files.add_file());
  for (const protobuf::FileDescriptorProto& file : files.file()) database.Add(file);
}

Json with_comment(Json object, const auto& descriptor) {
  if (protobuf::SourceLocation place;
      descriptor.GetSourceLocation(&place) && !place.leading_comments.empty()) {
    std::erase(place.leading_comments, '\n');
    object["description"] = trim(place.leading_comments);
  }
  return object;
}

/// Gathers the schemas of messages, in Protobuf's JSON mapping with the fields' own names.
class Schemas {
 public:
  Json reference_to(const protobuf::Descriptor& message) {
    const std::string name = message.full_name().substr(message.file()->package().size() + 1);
    if (all.emplace(name, nullptr).second) {
      Json properties = Json::object();
      for (int i = 0; i < message.field_count(); ++i) {
        const FieldDescriptor& field = *message.field(i);
        properties[field.name()] = with_comment(of_field(field), field);
      }
      all[name] = with_comment({{"type", "object"}, {"properties", properties}}, message);
    }
    return {{"$ref", "#/components/schemas/" + name}};
  }

  Json all = Json::object();

 private:
  Json of_field(const FieldDescriptor& field) {
    if (field.is_map())
      return {{"type", "object"},
              {"additionalProperties", of_value(*field.message_type()->map_value())}};
    return field.is_repeated() ? Json{{"type", "array"}, {"items", of_value(field)}}
                               : of_value(field);
  }

  Json of_value(const FieldDescriptor& field) {
    switch (field.cpp_type()) {
      case FieldDescriptor::CPPTYPE_MESSAGE:
        return reference_to(*field.message_type());
      case FieldDescriptor::CPPTYPE_ENUM: {
        Json names = Json::array();
        for (int i = 0; i < field.enum_type()->value_count(); ++i)
          names.push_back(field.enum_type()->value(i)->name());
        return {{"type", "string"}, {"enum", names}};
      }
      case FieldDescriptor::CPPTYPE_STRING:
        if (field.type() == FieldDescriptor::TYPE_STRING) return {{"type", "string"}};
        return {{"type", "string"}, {"contentEncoding", "base64"}};
      case FieldDescriptor::CPPTYPE_BOOL:
        return {{"type", "boolean"}};
      case FieldDescriptor::CPPTYPE_FLOAT:
      case FieldDescriptor::CPPTYPE_DOUBLE:
        return {{"type", "number"}};
      case FieldDescriptor::CPPTYPE_INT64:
      case FieldDescriptor::CPPTYPE_UINT64:
        return {{"type", "string"}, {"pattern", "^-?[0-9]+$"}};
      default:
        return {{"type", "integer"}};
    }
  }
};

Json operation_of(const protobuf::MethodDescriptor& method, Schemas& schemas) {
  const auto body = [&](const char* description, const protobuf::Descriptor& message) {
    return Json{{"description", description},
                {"content", {{"application/json", {{"schema", schemas.reference_to(message)}}}}}};
  };
  const protobuf::Descriptor& failure =
      *method.file()->pool()->FindMessageTypeByName("akin.v1.Failure");
  return with_comment({{"operationId", method.name()},
                       {"tags", {method.service()->name()}},
                       {"requestBody", body("The request", *method.input_type())},
                       {"responses",
                        {{"200", body("The answer", *method.output_type())},
                         {"default", body("An error", failure)}}}},
                      method);
}

}  // namespace

std::string describe_in_openapi() {
  protobuf::SimpleDescriptorDatabase database;
  add_files(database);
  const protobuf::DescriptorPool commented(&database);
  Schemas schemas;
  Json paths;
  for (const protobuf::MethodDescriptor* method : all_methods()) {
    paths[http_path_of(*method)]["post"] =
        operation_of(*commented.FindMethodByName(method->full_name()), schemas);
  }
  const Json token = {{"token", {{"type", "http"}, {"scheme", "bearer"}}}};
  return Json{{"openapi", "3.1.0"},
              {"info",
               {{"title", "akin"},
                {"version", release()},
                {"license", {{"name", "Apache-2.0"}, {"identifier", "Apache-2.0"}}}}},
              {"security", Json::array({{{"token", Json::array()}}, Json::object()})},
              {"paths", paths},
              {"components", {{"schemas", schemas.all}, {"securitySchemes", token}}}}
             .dump(2) +
         '\n';
}

}  // namespace akin
