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

add_library(akin_proto STATIC ${messages})
target_include_directories(akin_proto SYSTEM PUBLIC ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(akin_proto PUBLIC protobuf::libprotobuf)
