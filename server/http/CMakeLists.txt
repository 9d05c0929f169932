akin_library(http PUBLIC akin_gate PRIVATE akin_web PkgConfig::httplib OpenSSL::SSL)
