# Each NAME_fuzzer.cpp is a libFuzzer program in the build that scripts/fuzz makes. Other builds
# only compile them, on request, so that linters can read them.
file(GLOB fuzzers CONFIGURE_DEPENDS *_fuzzer.cpp)
foreach(source ${fuzzers})
  get_filename_component(name ${source} NAME_WE)
  if(AKIN_SANITIZE MATCHES fuzzer)
    add_executable(${name} ${source} driver.cpp)
    target_link_options(${name} PRIVATE -fsanitize=fuzzer)
  else()
    add_library(${name} OBJECT EXCLUDE_FROM_ALL ${source} driver.cpp)
  endif()
  target_compile_options(${name} PRIVATE ${AKIN_WARNINGS})
  target_link_libraries(${name} PRIVATE akin_bulk akin_fetch akin_lyrics akin_test_support)
endforeach()
