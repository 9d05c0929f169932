find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
include(GoogleTest)

# With the packages in pyproject.toml, as scripts/install-tools sets it up.
set(python ${PROJECT_SOURCE_DIR}/build/tools/venv/bin/python3)

add_subdirectory(support)
add_subdirectory(fuzz)

# Test code is mostly assertion macros, which take twice as long to compile when optimised.
akin_precompile(test_headers OPTIONS -O0 HEADERS
  <gmock/gmock.h> <google/protobuf/generated_message_reflection.h> <google/protobuf/map_field_inl.h>)
target_link_libraries(test_headers PRIVATE GTest::gmock)

# akin_tests(NAME FOLDER): one test program from the sources in and under FOLDER.
function(akin_tests name folder)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  add_executable(${name}_tests ${sources})
  target_compile_options(${name}_tests PRIVATE ${AKIN_WARNINGS} -O0)
  target_precompile_headers(${name}_tests REUSE_FROM test_headers)
  target_link_libraries(${name}_tests PRIVATE
    akin_fetch akin_network akin_test_support GTest::gmock GTest::gtest_main rapidcheck)
  add_dependencies(${name}_tests akin)
  gtest_discover_tests(${name}_tests DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES
                       PROPERTIES TIMEOUT 300 ENVIRONMENT RC_PARAMS=seed=1)
endfunction()

akin_tests(unit unit)
akin_tests(integration integration)

add_library(inject_fault MODULE faults/inject_fault.cpp)
target_compile_options(inject_fault PRIVATE ${AKIN_WARNINGS})
target_compile_definitions(integration_tests PRIVATE AKIN_INJECTOR="$<TARGET_FILE:inject_fault>")
add_dependencies(integration_tests inject_fault)
# It speaks gRPC itself, whose headers need an option that the precompiled ones were made without.
set_source_files_properties(integration/load_test.cpp PROPERTIES
  COMPILE_OPTIONS -Wno-cpp SKIP_PRECOMPILE_HEADERS ON)
set_source_files_properties(integration/python_test.cpp PROPERTIES
  COMPILE_DEFINITIONS AKIN_PYTHON="${python}")

# The tests in Python use the built program from outside: through the page in a headless browser,
# and through clients and players.
foreach(suite Browser Clients)
  string(TOLOWER ${suite} folder)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/test_*.py)
  foreach(source ${sources})
    get_filename_component(name ${source} NAME_WE)
    string(REPLACE "test_" "${suite}." name ${name})
    add_test(NAME ${name} COMMAND ${python} -B ${source} --verbose)
    set_tests_properties(${name} PROPERTIES TIMEOUT 900 ENVIRONMENT
      "AKIN_PROGRAM=$<TARGET_FILE:akin>;PYTHONPATH=${CMAKE_CURRENT_SOURCE_DIR}/support")
  endforeach()
endforeach()

# Each source in eval/ and bench/ is a program that measures, built only when asked for by name.
file(GLOB measurers CONFIGURE_DEPENDS eval/*.cpp bench/*.cpp)
foreach(source ${measurers})
  get_filename_component(name ${source} NAME_WE)
  add_executable(${name} EXCLUDE_FROM_ALL ${source})
  target_compile_options(${name} PRIVATE ${AKIN_WARNINGS})
  target_link_libraries(${name} PRIVATE akin_bulk akin_test_support)
endforeach()
target_link_libraries(decode_only PRIVATE PkgConfig::FFmpeg)
target_link_libraries(drive_server PRIVATE akin_network)
