find_package(Boost 1.81 REQUIRED CONFIG)
find_package(Threads REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json 3 REQUIRED)
find_package(CLI11 2 REQUIRED)
pkg_check_modules(LIBARCHIVE REQUIRED IMPORTED_TARGET libarchive)
pkg_check_modules(LIBCRYPT REQUIRED IMPORTED_TARGET libcrypt)
pkg_check_modules(LIBCRYPTO REQUIRED IMPORTED_TARGET libcrypto>=3)
pkg_check_modules(LIBSSH REQUIRED IMPORTED_TARGET libssh>=0.10)
pkg_check_modules(SECCOMP REQUIRED IMPORTED_TARGET libseccomp)
pkg_check_modules(SPDLOG REQUIRED IMPORTED_TARGET spdlog)
pkg_check_modules(SYSTEMD REQUIRED IMPORTED_TARGET libsystemd)
pkg_check_modules(TOML REQUIRED IMPORTED_TARGET tomlplusplus)
pkg_check_modules(UNIBILIUM REQUIRED IMPORTED_TARGET unibilium)
find_library(UNISTRING unistring REQUIRED)

# What needs no network, and also runs games in a local terminal.
gloam_library(gloam_host FOLDERS base limits engines terminal tournaments play
              LINK gloam_store Threads::Threads)
target_link_libraries(gloam_host PRIVATE Boost::headers PkgConfig::SECCOMP PkgConfig::SPDLOG
                                         PkgConfig::UNIBILIUM ${UNISTRING} PkgConfig::TOML
                                         PkgConfig::LIBARCHIVE nlohmann_json::nlohmann_json)
file(CONFIGURE OUTPUT version.cpp @ONLY CONTENT [[
#include "daemon/base/system/version.hpp"
std::string_view gloam::daemon::program_version() { return "@PROJECT_VERSION@"; }
]])
target_sources(gloam_host PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/version.cpp)

# What meets the network.
gloam_library(gloam_daemon
              FOLDERS accounts rulesets connections/keys connections/messages connections/ports
                      connections/server viewing guests/entries guests/folders
                      guests/hosting guests/mirror guests/options guests/pinned guests/recording
                      guests/results guests/sandbox lobby server
              LINK gloam_host)
target_link_libraries(gloam_daemon PRIVATE Boost::headers nlohmann_json::nlohmann_json
                                           PkgConfig::LIBSSH PkgConfig::LIBCRYPTO CLI11::CLI11
                                           PkgConfig::LIBCRYPT PkgConfig::SYSTEMD)

# What the server sends to other machines. It is apart so that the site's process has no libcurl.
pkg_check_modules(LIBCURL REQUIRED IMPORTED_TARGET libcurl>=7.85)
gloam_library(gloam_outward FOLDERS outward LINK gloam_daemon)
target_link_libraries(gloam_outward PRIVATE PkgConfig::LIBCURL nlohmann_json::nlohmann_json)

# The processes that speak SSH and telnet. They link nothing that reaches the database.
gloam_library(gloam_telnet FOLDERS connections/telnet LINK gloam_protocol)
gloam_library(gloam_connect FOLDERS connections/messages connections/process
              LINK gloam_telnet PkgConfig::LIBSSH PkgConfig::LIBCRYPTO PkgConfig::SECCOMP
                   ${UNISTRING} Boost::headers)
target_sources(gloam_connect PRIVATE base/system/confinement.cpp base/system/descriptor.cpp
                                     base/system/local_socket.cpp base/system/text.cpp
                                     base/system/unicode.cpp terminal/link.cpp)
# Symbols are bound once in the parent, or each child would get its own copy of their table.
target_link_options(gloam_connect INTERFACE LINKER:-z,now)
add_executable(gloam-connect connections/program/main.cpp)
target_link_libraries(gloam-connect PRIVATE gloam_connect)

# The first process in a guest game's sandbox. Static, because every player has one.
find_library(VTERM_ARCHIVE libvterm.a REQUIRED)
gloam_library(gloam_keeper FOLDERS guests/keeper/parts
              LINK gloam_protocol ${VTERM_ARCHIVE} ${SECCOMP_ARCHIVE})
gloam_sources(mirror_sources guests/mirror)
add_executable(gloam-keeper guests/keeper/main.cpp base/system/descriptor.cpp
                            base/system/local_socket.cpp ${mirror_sources})
target_link_libraries(gloam-keeper PRIVATE gloam_keeper)
if(GLOAM_SANITIZE)
  # The sanitizers cannot run in a sandbox.
  foreach(program gloam-connect gloam-keeper)
    set_target_properties(${program} PROPERTIES OUTPUT_NAME ${program}-sanitized)
    file(CREATE_LINK ${GLOAM_STATIC_BUILD}/bin/${program}
         ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/${program} SYMBOLIC)
  endforeach()
else()
  target_link_options(gloam-keeper PRIVATE -static -s)
endif()

# The engine of a recorded guest game. It has machine code for one architecture.
if(GLOAM_SANITIZE)
  file(CREATE_LINK ${GLOAM_STATIC_BUILD}/bin/gloam-guest ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/gloam-guest
       SYMBOLIC)
elseif(CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64)
  find_library(UNISTRING_ARCHIVE libunistring.a REQUIRED)
  gloam_library(gloam_guest_engine FOLDERS guests/engine/kernel guests/engine/life
                LINK gloam_keeper ${UNISTRING_ARCHIVE} Boost::headers fmt::fmt-header-only)
  gloam_sources(pinned_sources guests/pinned)
  add_executable(gloam-guest guests/engine/program/main.cpp ${pinned_sources}
                             base/system/descriptor.cpp base/system/text.cpp base/system/unicode.cpp
                             guests/entries/entry.cpp guests/results/result_line.cpp
                             terminal/guest_events.cpp terminal/guest_picture.cpp
                             terminal/painter.cpp viewing/screens/viewport.cpp)
  target_link_libraries(gloam-guest PRIVATE gloam_guest_engine)
  # The address is `engine_address` in guests/pinned/pinned_program.hpp.
  target_link_options(gloam-guest PRIVATE -static -s LINKER:-Ttext-segment=0x60000000)
endif()
