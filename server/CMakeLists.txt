add_subdirectory(service)
add_subdirectory(grpc)
