akin_library(api PUBLIC akin_core akin_proto)
set_source_files_properties(release.cpp PROPERTIES
  COMPILE_DEFINITIONS AKIN_RELEASE="${PROJECT_VERSION}")
