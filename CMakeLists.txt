cmake_minimum_required(VERSION 4.4)
project(akin VERSION 0.2.0 LANGUAGES C CXX
        DESCRIPTION "Music fingerprint database and nearest-neighbour search")

option(AKIN_TESTS "Build the tests and benchmarks" ON)
set(AKIN_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

include(cmake/toolchain.cmake)
include(cmake/dependencies.cmake)
include(cmake/library.cmake)
include(cmake/program.cmake)

add_subdirectory(proto)
add_subdirectory(common)
add_subdirectory(indexer)
add_subdirectory(server)
add_subdirectory(client)

include(cmake/package.cmake)

if(AKIN_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
