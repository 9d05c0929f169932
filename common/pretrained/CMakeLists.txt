akin_library(pretrained PUBLIC akin_frames PRIVATE nlohmann_json::nlohmann_json PkgConfig::soxr)

if(ONNXRUNTIME_LIBRARY)
  target_include_directories(akin_pretrained SYSTEM PRIVATE ${ONNXRUNTIME_HEADERS})
  set_source_files_properties(session.cpp PROPERTIES COMPILE_DEFINITIONS AKIN_HAS_ONNXRUNTIME)
endif()
