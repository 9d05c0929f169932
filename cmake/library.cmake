# akin_precompile(NAME [HEADERS headers...] [OPTIONS options...])
#
# Precompiles the standard headers and any others, for `target_precompile_headers(REUSE_FROM NAME)`.
function(akin_precompile name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "HEADERS;OPTIONS")
  file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/empty.cpp CONTENT "")
  add_library(${name} OBJECT ${PROJECT_BINARY_DIR}/empty.cpp)
  target_compile_options(${name} PRIVATE ${AKIN_WARNINGS} ${arg_OPTIONS})
  target_precompile_headers(${name} PRIVATE ${PROJECT_SOURCE_DIR}/cmake/precompiled.h ${arg_HEADERS})
endfunction()

akin_precompile(standard_headers)
akin_precompile(protobuf_headers HEADERS
  <google/protobuf/generated_message_reflection.h> <google/protobuf/map_field_inl.h>)

# akin_library(NAME [PUBLIC libraries...] [PRIVATE libraries...])
#
# Makes the static library akin_NAME from the sources in the current folder, but for any main.cpp.
function(akin_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "PUBLIC;PRIVATE")
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
  add_library(akin_${name} STATIC ${sources})
  target_include_directories(akin_${name} PUBLIC ${PROJECT_SOURCE_DIR})
  target_compile_options(akin_${name} PRIVATE ${AKIN_WARNINGS})
  target_link_libraries(akin_${name} PUBLIC ${arg_PUBLIC} PRIVATE ${arg_PRIVATE})

  cmake_path(RELATIVE_PATH CMAKE_CURRENT_SOURCE_DIR BASE_DIRECTORY ${PROJECT_SOURCE_DIR}
             OUTPUT_VARIABLE folder)
  if(arg_PRIVATE MATCHES "gRPC|OpenMP")
    # These bring compiler options that rule the precompiled headers out.
  elseif(folder MATCHES "^(client|server)")
    target_precompile_headers(akin_${name} REUSE_FROM protobuf_headers)
  else()
    target_precompile_headers(akin_${name} REUSE_FROM standard_headers)
  endif()
endfunction()
