find_package(fmt REQUIRED)

# Static archives, because the engine is linked statically.
find_library(SODIUM_ARCHIVE libsodium.a REQUIRED)
pkg_check_modules(ZSTD REQUIRED IMPORTED_TARGET libzstd)

gloam_library(gloam_protocol FOLDERS protocol/terminal protocol/wire protocol/log
              LINK fmt::fmt-header-only ${SODIUM_ARCHIVE})
gloam_library(gloam_replay FOLDERS protocol/replay LINK gloam_protocol PkgConfig::ZSTD)

foreach(part core content rules ui engine tools)
  if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/${part}/CMakeLists.txt)
    add_subdirectory(${part})
  endif()
endforeach()
