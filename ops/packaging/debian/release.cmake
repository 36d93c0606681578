# Read by CPack: what depends on the Debian that the package is made on.
cmake_host_system_information(RESULT debian QUERY DISTRIB_VERSION_ID)
if(NOT CPACK_GLOAM_REVISION)
  set(CPACK_GLOAM_REVISION 0)
endif()
set(CPACK_DEBIAN_PACKAGE_RELEASE ${CPACK_GLOAM_REVISION}+deb${debian})

# dpkg-shlibdeps adds the libraries. Engines read the terminals' descriptions, and the locale
# C.UTF-8 of libc-bin. passwd has useradd.
execute_process(COMMAND ${CPACK_GLOAM_SOURCE}/ops/packages/list serve OUTPUT_VARIABLE packages
                COMMAND_ERROR_IS_FATAL ANY)
string(REGEX MATCH "postgresql-[0-9]+" postgresql "${packages}")
set(CPACK_DEBIAN_PACKAGE_DEPENDS
    "${postgresql}, init-system-helpers, libc-bin (>= 2.35), ncurses-term, passwd")
