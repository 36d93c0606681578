# gloam-verify is static, so that it runs on a machine that has nothing installed. Debian has no
# static fmt, spdlog or toml++, so its sources are compiled again, with those as headers. The linker
# drops what would reach the database.
if(GLOAM_SANITIZE)
  file(CREATE_LINK ${GLOAM_STATIC_BUILD}/bin/gloam-verify ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/gloam-verify
       SYMBOLIC)
  return()
endif()

set(daemon ${PROJECT_SOURCE_DIR}/daemon)
gloam_sources(checking_sources ${daemon}/base/system ${daemon}/engines ${daemon}/tournaments/audit
              ${daemon}/tournaments/rules ${daemon}/tournaments/state
              ${PROJECT_SOURCE_DIR}/game/protocol/replay ${PROJECT_SOURCE_DIR}/game/protocol/ledger)
add_library(gloam_checks STATIC ${checking_sources} ${PROJECT_BINARY_DIR}/daemon/version.cpp
                                cli/commands/audit.cpp cli/commands/findings.cpp cli/commands/ledger.cpp
                                cli/commands/verify.cpp cli/local/known_keys.cpp cli/local/local_engines.cpp)
set_target_properties(gloam_checks PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
target_compile_options(gloam_checks PRIVATE -O1)
target_compile_definitions(gloam_checks PUBLIC FMT_HEADER_ONLY)
target_include_directories(gloam_checks PUBLIC ${PROJECT_SOURCE_DIR})

find_library(ARCHIVE_ARCHIVE libarchive.a REQUIRED)
find_library(UNISTRING_ARCHIVE libunistring.a REQUIRED)
find_library(ZLIB_ARCHIVE libz.a REQUIRED)
find_library(ZSTD_ARCHIVE libzstd.a REQUIRED)
add_executable(gloam-verify verifier/main.cpp)
target_link_libraries(gloam-verify PRIVATE gloam_checks gloam_protocol CLI11::CLI11 ${ARCHIVE_ARCHIVE}
                                           ${ZLIB_ARCHIVE} ${ZSTD_ARCHIVE} ${UNISTRING_ARCHIVE}
                                           ${SECCOMP_ARCHIVE})
target_compile_definitions(gloam-verify PRIVATE GLOAM_VERSION="${PROJECT_VERSION}")
target_link_options(gloam-verify PRIVATE -static -s)
add_dependencies(gloam gloam-verify)
