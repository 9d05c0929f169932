# Language level, warnings and build accelerators. There is no -march flag: vector code is chosen
# at run time, so one binary serves every CPU.

if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 16)
  message(FATAL_ERROR "akin needs GCC 16 or later, and ${CMAKE_CXX_COMPILER} is too old: it is GCC "
                      "${CMAKE_CXX_COMPILER_VERSION}. Delete ${PROJECT_BINARY_DIR}, and set CXX to a newer one.")
endif()

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

find_program(CCACHE ccache)
if(CCACHE)
  # It takes these settings to work with precompiled headers.
  set(CMAKE_CXX_COMPILER_LAUNCHER env CCACHE_SLOPPINESS=pch_defines,time_macros ${CCACHE})
endif()

find_program(MOLD mold)
if(MOLD)
  add_link_options(-fuse-ld=mold)
endif()
add_link_options(LINKER:--as-needed)

# Without errno to set, the compiler inlines square roots and rounding.
add_compile_options(-fno-math-errno)

if(AKIN_SANITIZE)
  add_compile_options(-fsanitize=${AKIN_SANITIZE} -fno-sanitize-recover=all -g1)
  add_link_options(-fsanitize=${AKIN_SANITIZE})
  # With so little inlined, GCC 16 takes the frame of each std::generator to be freed wrongly.
  add_compile_options($<$<CXX_COMPILER_ID:GNU>:-Wno-mismatched-new-delete>)
endif()
if(AKIN_SANITIZE STREQUAL thread)
  # Protobuf's headers would lay maps out otherwise than its library does.
  add_compile_options(-U__SANITIZE_THREAD__ -D_GLIBCXX_TSAN=1)
endif()

# Designated initialisers may leave fields at their defaults.
set(AKIN_WARNINGS -Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers)
