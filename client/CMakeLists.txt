file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
akin_program(akin "${sources}" akin_grpc akin_http CLI11::CLI11)
