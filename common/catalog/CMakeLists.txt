akin_library(catalog PUBLIC akin_fingerprint PRIVATE SQLiteCpp SQLite3::SQLite3)

# The migrations become a list of string literals, in the order of their numbers.
file(GLOB migrations CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/migrations/*.sql)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${migrations})
foreach(migration ${migrations})
  file(READ ${migration} sql)
  string(APPEND literals "R\"sql(${sql})sql\",\n")
endforeach()
file(CONFIGURE OUTPUT migrations.inc CONTENT "@literals@" @ONLY)
target_include_directories(akin_catalog PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
