akin_library(indexer PUBLIC akin_search PRIVATE ${CSV_LIBRARY})

if(AKIN_SANITIZE)
  set_source_files_properties(worker.cpp PROPERTIES COMPILE_DEFINITIONS AKIN_SANITIZED)
endif()
