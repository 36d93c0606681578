# For the fuzz preset, which needs nothing of the daemon but its reader of bundles.
# The ordinary tests compile the same targets into fuzz-tests.
find_package(nlohmann_json 3 REQUIRED)
pkg_check_modules(LIBARCHIVE REQUIRED IMPORTED_TARGET libarchive)

gloam_sources(sources targets ${PROJECT_SOURCE_DIR}/daemon/audit/bundle)
add_executable(gloam-fuzz ${sources} ${PROJECT_SOURCE_DIR}/daemon/system/text.cpp)
target_link_libraries(gloam-fuzz PRIVATE gloam_replay PkgConfig::LIBARCHIVE
                                         nlohmann_json::nlohmann_json)
target_link_options(gloam-fuzz PRIVATE -fsanitize=fuzzer)
