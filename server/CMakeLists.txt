add_subdirectory(service)
add_subdirectory(grpc)
add_subdirectory(http)
