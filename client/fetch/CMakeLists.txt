akin_library(fetch PUBLIC akin_client PRIVATE onnx OpenSSL::Crypto PkgConfig::curl PkgConfig::zip)
akin_program(akin-fetch main.cpp akin_fetch)

# The manifest becomes a string literal.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS musicnn.json)
file(READ musicnn.json manifest)
file(CONFIGURE OUTPUT musicnn_manifest.inc CONTENT "R\"json(@manifest@)json\"" @ONLY)
target_include_directories(akin_fetch PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
