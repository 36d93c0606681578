find_package(fmt REQUIRED)

# Static archives, because the engine is linked statically.
find_library(SODIUM_ARCHIVE libsodium.a REQUIRED)
pkg_check_modules(ZSTD REQUIRED IMPORTED_TARGET libzstd)

gloam_library(gloam_protocol FOLDERS protocol/terminal protocol/wire protocol/log protocol/serving
              LINK ${SODIUM_ARCHIVE})
gloam_library(gloam_replay FOLDERS protocol/replay protocol/ledger
              LINK gloam_protocol fmt::fmt PkgConfig::ZSTD)

add_subdirectory(core)
add_subdirectory(content)
add_subdirectory(rules)
add_subdirectory(ui)
add_subdirectory(engine)
add_subdirectory(tools)
