akin_library(grpc PUBLIC akin_service PRIVATE akin_proto_grpc gRPC::grpc++_reflection)
