akin_library(bulk PUBLIC akin_ingest)

# When little is inlined, as under the sanitizers, GCC 16 takes the frame of a std::generator to be
# freed wrongly.
set_source_files_properties(part_file.cpp PROPERTIES
  COMPILE_OPTIONS $<$<CXX_COMPILER_ID:GNU>:-Wno-mismatched-new-delete>)
