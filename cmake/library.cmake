# akin_library(NAME [PUBLIC libraries...] [PRIVATE libraries...])
#
# Makes the static library akin_NAME from the sources in the current folder.
function(akin_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "PUBLIC;PRIVATE")
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  add_library(akin_${name} STATIC ${sources})
  target_include_directories(akin_${name} PUBLIC ${PROJECT_SOURCE_DIR})
  target_compile_options(akin_${name} PRIVATE ${AKIN_WARNINGS})
  target_link_libraries(akin_${name} PUBLIC ${arg_PUBLIC} PRIVATE ${arg_PRIVATE})
endfunction()
