# What `cmake --install` installs, and the Debian package that `cpack` makes of it.

include(GNUInstallDirs)

install(TARGETS akin)
install(FILES client/completion/akin DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
install(FILES deploy/systemd/akin.service DESTINATION lib/systemd/system)
install(DIRECTORY proto/akin DESTINATION ${CMAKE_INSTALL_DATADIR}/akin/proto)
install(FILES README.md CHANGELOG.md LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(DIRECTORY docs DESTINATION ${CMAKE_INSTALL_DOCDIR})

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The akin project")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION sound)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
include(CPack)
