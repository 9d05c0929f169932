# What `cmake --install` installs, and the Debian package that `cpack` makes of it.

include(GNUInstallDirs)

install(DIRECTORY ${AKIN_RUNTIME_FOLDER} DESTINATION ${AKIN_PROGRAM_FOLDER})
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/links)
file(CREATE_LINK ../${AKIN_PROGRAM_FOLDER}/akin ${PROJECT_BINARY_DIR}/links/akin SYMBOLIC)
install(FILES ${PROJECT_BINARY_DIR}/links/akin DESTINATION bin)
install(FILES client/completion/akin DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
install(FILES deploy/systemd/akin.service DESTINATION lib/systemd/system)
install(FILES deploy/systemd/akin.conf DESTINATION lib/sysusers.d)
install(DIRECTORY proto/akin DESTINATION ${CMAKE_INSTALL_DATADIR}/akin/proto)
install(FILES README.md CHANGELOG.md LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(DIRECTORY docs DESTINATION ${CMAKE_INSTALL_DOCDIR})

# The licences of the ONNX Runtime in runtime/ stay where micromamba unpacked it.
file(GLOB records ${ONNXRUNTIME_FOLDER}/conda-meta/onnxruntime-cpp-*.json)
foreach(record ${records})
  file(READ ${record} json)
  string(JSON unpacked GET "${json}" extracted_package_dir)
  install(DIRECTORY ${unpacked}/info/licenses/ DESTINATION ${CMAKE_INSTALL_DOCDIR}/onnxruntime OPTIONAL)
endforeach()

# Likewise for the libraries in the page.
file(GLOB licences RELATIVE ${PROJECT_SOURCE_DIR}/node_modules node_modules/preact/LICENSE
     node_modules/@preact/*/LICENSE node_modules/d3-*/LICENSE)
foreach(licence ${licences})
  cmake_path(GET licence PARENT_PATH library)
  install(FILES node_modules/${licence} DESTINATION ${CMAKE_INSTALL_DOCDIR}/page/${library})
endforeach()

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The akin project")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION sound)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# Named here too, since the build machine's copies of these may belong to no package.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libgcc-s1, libgomp1")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS ca-certificates)
include(CPack)
