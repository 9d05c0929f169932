# akin_proto holds the messages, and akin_proto_grpc the stubs that only the gRPC front needs.

file(GLOB protos CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} akin/v1/*.proto)
list(TRANSFORM protos REPLACE "\\.proto$" ".pb.cc" OUTPUT_VARIABLE messages)
list(TRANSFORM protos REPLACE "\\.proto$" ".grpc.pb.cc" OUTPUT_VARIABLE stubs)
# Unless the headers are outputs too, the build that rewrites them leaves their users stale.
list(TRANSFORM protos REPLACE "\\.proto$" ".pb.h" OUTPUT_VARIABLE headers)
list(TRANSFORM protos REPLACE "\\.proto$" ".grpc.pb.h" OUTPUT_VARIABLE stub_headers)

add_custom_command(
  OUTPUT ${messages} ${stubs} ${headers} ${stub_headers}
  COMMAND protobuf::protoc --proto_path=. --experimental_allow_proto3_optional
          --cpp_out=${CMAKE_CURRENT_BINARY_DIR} --grpc_out=${CMAKE_CURRENT_BINARY_DIR}
          --plugin=protoc-gen-grpc=$<TARGET_FILE:gRPC::grpc_cpp_plugin> ${protos}
  DEPENDS ${protos}
  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
  VERBATIM)

add_library(akin_proto STATIC ${messages})
target_include_directories(akin_proto SYSTEM PUBLIC ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(akin_proto PUBLIC protobuf::libprotobuf)

add_library(akin_proto_grpc STATIC ${stubs})
target_link_libraries(akin_proto_grpc PUBLIC akin_proto gRPC::grpc++)
