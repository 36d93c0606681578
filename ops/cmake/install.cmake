# What `cmake --install` installs, and the Debian package that CPack makes of it.
include(GNUInstallDirs)
set(packaging ${PROJECT_SOURCE_DIR}/ops/packaging)
set(programs ${CMAKE_INSTALL_LIBEXECDIR}/gloam)

# gloam looks for the other programs beside itself. The engine's hash is in every replay, so it is
# installed as a plain file, which no option of CMake or CPack strips.
install(TARGETS gloam gloam-bench gloam-connect gloam-site DESTINATION ${programs})
install(PROGRAMS ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/gloam-engine
                 ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/gloam-keeper
                 ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/gloam-verify
                 ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/gloam-tools DESTINATION ${programs})
if(TARGET gloam-guest)
  install(PROGRAMS ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/gloam-guest DESTINATION ${programs})
endif()
file(RELATIVE_PATH way ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBEXECDIR}/gloam/gloam)
file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/link)
file(CREATE_LINK ${way} ${CMAKE_CURRENT_BINARY_DIR}/link/gloam SYMBOLIC)
install(DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/link/ TYPE BIN)

install(FILES ${packaging}/gloam.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES ${packaging}/gloam.service DESTINATION lib/systemd/system)
install(FILES ${packaging}/gloam.sysusers DESTINATION lib/sysusers.d RENAME gloam.conf)
install(FILES ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/CHANGELOG.md TYPE DOC)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs ${PROJECT_SOURCE_DIR}/ops/examples TYPE DOC)
# The manual links to these where the repository has them.
set(linked ${CMAKE_CURRENT_BINARY_DIR}/linked/ops)
file(MAKE_DIRECTORY ${linked})
file(CREATE_LINK ../examples ${linked}/examples SYMBOLIC)
install(DIRECTORY ${linked} TYPE DOC)
install(FILES ${packaging}/gloam.service DESTINATION ${CMAKE_INSTALL_DOCDIR}/ops/packaging)

# The copyright file gathers the notices of the libraries that are built into the programs.
file(READ ${packaging}/copyright copyright)
set(notices ${PROJECT_SOURCE_DIR}/node_modules/@xterm/xterm/LICENSE
            ${PROJECT_SOURCE_DIR}/node_modules/@xterm/addon-fit/LICENSE)
foreach(package libc6 libstdc++6 libncurses-dev libseccomp-dev libsodium-dev libcli11-dev
                libfmt-dev libkainjow-mustache-dev libspdlog-dev libtomlplusplus-dev
                libarchive-dev libstb-dev libunistring-dev libzstd-dev zlib1g-dev
                fonts-dejavu-core libvterm-dev nlohmann-json3-dev)
  list(APPEND notices /usr/share/doc/${package}/copyright)
endforeach()
foreach(notice IN LISTS notices)
  cmake_path(GET notice PARENT_PATH folder)
  cmake_path(GET folder FILENAME name)
  if(EXISTS ${notice})
    file(READ ${notice} text)
    string(APPEND copyright "\n======== ${name} ========\n\n${text}")
  else()
    message(WARNING "${notice} is missing, so what is installed will lack that notice")
  endif()
endforeach()
file(WRITE ${CMAKE_CURRENT_BINARY_DIR}/copyright "${copyright}")
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/copyright TYPE DOC)

set(CPACK_GENERATOR DEB)
set(CPACK_SOURCE_GENERATOR "")
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_PACKAGE_NAME gloam)
set(CPACK_PACKAGE_CONTACT "The Gloam maintainers <root@localhost>" CACHE STRING "Who makes the package")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "public roguelike server where anyone can check any score")
set(CPACK_PACKAGE_DESCRIPTION
    "Players come in by ssh, telnet or a browser and play an original curses
roguelike, while others watch, chat, replay and read the scoreboard. Each key
is in PostgreSQL before its result is on the screen, and a score is listed
only after a sandboxed engine has replayed the game.")
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ
                                                GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "angband, certbot, crawl, haproxy, moria, nethack-console, nginx, slashem")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS bubblewrap)
set(CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA conffiles postinst prerm postrm)
list(TRANSFORM CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA PREPEND ${packaging}/debian/)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
set(CPACK_GLOAM_SOURCE ${PROJECT_SOURCE_DIR})
set(CPACK_PROJECT_CONFIG_FILE ${packaging}/debian/release.cmake)
set(CPACK_PRE_BUILD_SCRIPTS ${packaging}/debian/finish.cmake)
include(CPack)
