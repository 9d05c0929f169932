akin_library(client PUBLIC akin_bulk akin_calls PRIVATE akin_web CLI11::CLI11)
file(GLOB sources CONFIGURE_DEPENDS commands/*.cpp options/*.cpp output/*.cpp)
target_sources(akin_client PRIVATE ${sources})

add_subdirectory(fetch)
add_subdirectory(network)

akin_program(akin main.cpp akin_client)
add_dependencies(akin akin-fetch akin-network akin-worker)

# Inside CLI11's inlined code, GCC 16 reports the freeing of a pointer that is never freed.
set_source_files_properties(command_line.cpp PROPERTIES
  COMPILE_OPTIONS $<$<CXX_COMPILER_ID:GNU>:-Wno-free-nonheap-object>)
