akin_library(http PUBLIC akin_gate PRIVATE nlohmann_json::nlohmann_json akin_web PkgConfig::httplib OpenSSL::SSL)
