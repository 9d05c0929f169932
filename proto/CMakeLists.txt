# The messages. The calls are found through their descriptors.

file(GLOB protos CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} akin/v1/*.proto)
list(TRANSFORM protos REPLACE "\\.proto$" ".pb.cc" OUTPUT_VARIABLE messages)
# Unless the headers are outputs too, the build that rewrites them leaves their users stale.
list(TRANSFORM protos REPLACE "\\.proto$" ".pb.h" OUTPUT_VARIABLE headers)

add_custom_command(
  OUTPUT ${messages} ${headers}
  COMMAND protobuf::protoc --proto_path=. --experimental_allow_proto3_optional
          --cpp_out=${CMAKE_CURRENT_BINARY_DIR} ${protos}
  DEPENDS ${protos}
  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
  VERBATIM)

# The descriptors again, with their comments, as a list of bytes for the OpenAPI file's generator.
set(commented ${CMAKE_CURRENT_BINARY_DIR}/commented_descriptors)
add_custom_command(
  OUTPUT ${commented}.inc
  COMMAND protobuf::protoc --proto_path=. --experimental_allow_proto3_optional --include_source_info
          --descriptor_set_out=${commented} ${protos}
  COMMAND od -An -v -tu1 ${commented} | sed "s/[0-9]\\+/&,/g" > ${commented}.inc
  DEPENDS ${protos}
  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
  VERBATIM)

add_library(akin_proto STATIC ${messages} ${commented}.inc)
target_include_directories(akin_proto SYSTEM PUBLIC ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(akin_proto PUBLIC protobuf::libprotobuf)
