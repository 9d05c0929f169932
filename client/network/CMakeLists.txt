akin_library(network PUBLIC akin_client akin_grpc akin_http PRIVATE gRPC::grpc++)
akin_program(akin-network main.cpp akin_network)
