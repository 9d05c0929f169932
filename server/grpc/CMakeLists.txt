akin_library(grpc PUBLIC akin_gate PRIVATE gRPC::grpc++ gRPC::grpc++_reflection)

# The generated services, by which gRPC knows the calls' names.
foreach(service akin/v1/catalog akin/v1/search)
  add_custom_command(
    OUTPUT ${service}.grpc.pb.cc ${service}.grpc.pb.h
    COMMAND protobuf::protoc --proto_path=${PROJECT_SOURCE_DIR}/proto --grpc_out=.
            --plugin=protoc-gen-grpc=$<TARGET_FILE:gRPC::grpc_cpp_plugin> ${service}.proto
    DEPENDS ${PROJECT_SOURCE_DIR}/proto/${service}.proto
    VERBATIM)
  target_sources(akin_grpc PRIVATE ${service}.grpc.pb.cc)
  # Only their constructors run, and optimising the rest would take most of a minute.
  set_source_files_properties(${service}.grpc.pb.cc PROPERTIES COMPILE_OPTIONS -O0)
endforeach()
target_include_directories(akin_grpc SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR})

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
