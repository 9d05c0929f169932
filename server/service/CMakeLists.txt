akin_library(service PUBLIC akin_indexer akin_proto
  PRIVATE OpenSSL::Crypto PkgConfig::prometheus)
set_source_files_properties(version.cpp PROPERTIES COMPILE_DEFINITIONS AKIN_VERSION="${PROJECT_VERSION}")
