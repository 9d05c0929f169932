# Language level, warnings and build accelerators. There is no -march flag: vector code is chosen
# at run time, so one binary serves every CPU.

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

find_program(CCACHE ccache)
if(CCACHE)
  set(CMAKE_CXX_COMPILER_LAUNCHER ${CCACHE})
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
endif()
if(AKIN_SANITIZE STREQUAL thread)
  # Protobuf's headers would lay maps out otherwise than its library does.
  add_compile_options(-U__SANITIZE_THREAD__ -D_GLIBCXX_TSAN=1)
endif()

# Designated initialisers may leave fields at their defaults. GCC 12 reports overlaps that do not
# exist inside std::string (its bug 105329).
set(AKIN_WARNINGS -Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers
    $<$<CXX_COMPILER_ID:GNU>:-Wno-restrict> $<$<BOOL:${AKIN_WERROR}>:-Werror>)
