akin_library(web)

# The web assets become a list of pairs of string literals: a name and a text.
set(web ${PROJECT_SOURCE_DIR}/server/web)
file(GLOB_RECURSE assets CONFIGURE_DEPENDS ${web}/*.css ${web}/*.html ${web}/*.js ${web}/*.svg)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${assets})
foreach(asset ${assets})
  file(RELATIVE_PATH name ${web} ${asset})
  file(READ ${asset} text)
  string(APPEND pairs "{\"${name}\", R\"asset(${text})asset\"},\n")
endforeach()
file(CONFIGURE OUTPUT web_assets.inc CONTENT "@pairs@" @ONLY)
target_include_directories(akin_web PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
