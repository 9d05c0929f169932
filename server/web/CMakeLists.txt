akin_library(web PUBLIC akin_api)

# esbuild bundles the page and each report into one script and one style sheet.
set(esbuild ${PROJECT_SOURCE_DIR}/node_modules/.bin/esbuild)
if(NOT EXISTS ${esbuild})
  message(FATAL_ERROR "The page's libraries are missing: run scripts/install-tools node")
endif()
set(bundles ${CMAKE_CURRENT_BINARY_DIR}/bundles)
set(embedded ${CMAKE_CURRENT_BINARY_DIR}/web_assets.inc)
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.css *.html *.js *.jsx *.svg)
add_custom_command(
  OUTPUT ${embedded}
  COMMAND ${esbuild} page=page/main.jsx compare_report.js styles_report.js --bundle --minify
          --format=esm --outdir=${bundles} --log-level=warning
  COMMAND ${CMAKE_COMMAND} -E copy page/index.html page/icon.svg report.html ${bundles}
  COMMAND ${CMAKE_COMMAND} -DFOLDER=${bundles} -DOUTPUT=${embedded}
          -P ${PROJECT_SOURCE_DIR}/cmake/embed.cmake
  DEPENDS ${sources} ${PROJECT_SOURCE_DIR}/package-lock.json ${PROJECT_SOURCE_DIR}/cmake/embed.cmake
  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
  VERBATIM)
target_sources(akin_web PRIVATE ${embedded})
target_include_directories(akin_web PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
# A bundle is longer than the standard obliges a compiler to take in one literal.
set_source_files_properties(web_assets.cpp PROPERTIES COMPILE_OPTIONS -Wno-overlength-strings)
