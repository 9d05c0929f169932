akin_library(grpc PUBLIC akin_service PRIVATE gRPC::grpc++ gRPC::grpc++_reflection)

# gRPC answers health checks by itself, but reflection can describe only compiled messages, and
# without that a tool such as grpcurl cannot call it. Nothing refers to them, hence the object.
set(health grpc/health/v1/health)
find_path(GRPC_PROTO_FOLDER ${health}.proto PATHS /usr/share/grpc-proto REQUIRED)
add_custom_command(
  OUTPUT ${health}.pb.cc
  COMMAND protobuf::protoc --proto_path=${GRPC_PROTO_FOLDER} --cpp_out=. ${health}.proto
  VERBATIM)
add_library(akin_health OBJECT ${health}.pb.cc)
target_include_directories(akin_health PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(akin_health PRIVATE protobuf::libprotobuf)
target_link_libraries(akin_grpc INTERFACE $<TARGET_OBJECTS:akin_health>)
