# akin's programs stand side by side in one folder: build/, or lib/akin/ once installed. They need
# the compiler's own C++ library, which is newer than Debian 12's, so a copy is kept in runtime/
# beside them. Debian's C++ libraries then share that copy. ONNX Runtime is kept there too.

set(AKIN_PROGRAM_FOLDER lib/akin)
set(AKIN_RUNTIME_FOLDER ${PROJECT_BINARY_DIR}/runtime)

separate_arguments(flags UNIX_COMMAND "${CMAKE_CXX_FLAGS}")
execute_process(COMMAND ${CMAKE_CXX_COMPILER} ${flags} -print-file-name=libstdc++.so
                OUTPUT_VARIABLE cxx_library OUTPUT_STRIP_TRAILING_WHITESPACE
                COMMAND_ERROR_IS_FATAL ANY)
file(MAKE_DIRECTORY ${AKIN_RUNTIME_FOLDER})
add_custom_target(runtime)

# akin_carry(LIBRARY NAME): keeps a copy of a shared library in runtime/.
function(akin_carry library name)
  add_custom_command(
    OUTPUT ${AKIN_RUNTIME_FOLDER}/${name}
    COMMAND ${CMAKE_STRIP} --strip-unneeded -o ${AKIN_RUNTIME_FOLDER}/${name} ${library}
    DEPENDS ${library}
    VERBATIM)
  target_sources(runtime PRIVATE ${AKIN_RUNTIME_FOLDER}/${name})
endfunction()

akin_carry(${cxx_library} libstdc++.so.6)
if(ONNXRUNTIME_LIBRARY)
  akin_carry(${ONNXRUNTIME_LIBRARY} libonnxruntime.so.1)
endif()

# For tests and benchmarks, which are never installed.
set(CMAKE_BUILD_RPATH ${AKIN_RUNTIME_FOLDER})

# akin_program(NAME SOURCE libraries...)
function(akin_program name source)
  add_executable(${name} ${source})
  target_compile_options(${name} PRIVATE ${AKIN_WARNINGS})
  target_link_libraries(${name} PRIVATE ${ARGN})
  # With a search path that changes on installing, CMake would pad it with empty entries. The loader
  # takes those for the current folder.
  set_target_properties(${name} PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}
    BUILD_WITH_INSTALL_RPATH ON
    INSTALL_RPATH $ORIGIN/runtime)
  install(TARGETS ${name} DESTINATION ${AKIN_PROGRAM_FOLDER})
endfunction()
