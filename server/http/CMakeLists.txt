akin_library(http PUBLIC akin_service PRIVATE PkgConfig::httplib OpenSSL::SSL)
