find_package(CLI11 2 REQUIRED)
find_package(nlohmann_json 3 REQUIRED)
pkg_check_modules(LIBARCHIVE REQUIRED IMPORTED_TARGET libarchive)
pkg_check_modules(LIBSSH REQUIRED IMPORTED_TARGET libssh>=0.10)
pkg_check_modules(SQLITE REQUIRED IMPORTED_TARGET sqlite3)
pkg_check_modules(TOML REQUIRED IMPORTED_TARGET tomlplusplus)

gloam_library(gloam_ops FOLDERS cli/commands cli/import cli/local cli/settings cli/status cli/storage
              LINK gloam_web gloam_outward)
target_link_libraries(gloam_ops PRIVATE nlohmann_json::nlohmann_json PkgConfig::LIBARCHIVE
                                        PkgConfig::SQLITE PkgConfig::TOML)

file(READ examples/guests.toml guest_entries)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS examples/guests.toml)
file(CONFIGURE OUTPUT shipped_guests.cpp @ONLY CONTENT [[
#include "ops/cli/settings/guest_entries.hpp"
constexpr std::string_view shipped_guests_toml = R"toml(@guest_entries@)toml";
std::string_view gloam::ops::shipped_guest_entries() { return shipped_guests_toml; }
]])
target_sources(gloam_ops PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/shipped_guests.cpp)

add_executable(gloam cli/main.cpp)
target_link_libraries(gloam PRIVATE gloam_ops CLI11::CLI11)
target_compile_definitions(gloam PRIVATE GLOAM_VERSION="${PROJECT_VERSION}")
add_dependencies(gloam gloam-connect gloam-engine gloam-keeper gloam-site gloam-tools)
if(TARGET gloam-guest)
  add_dependencies(gloam gloam-guest)
endif()

include(cmake/verifier.cmake)

gloam_library(gloam_bench FOLDERS bench/abuse bench/clients bench/fixtures bench/load bench/single
              LINK gloam_ops)
target_link_libraries(gloam_bench PRIVATE nlohmann_json::nlohmann_json PkgConfig::LIBSSH)
add_executable(gloam-bench bench/main.cpp)
target_link_libraries(gloam-bench PRIVATE gloam_bench CLI11::CLI11 nlohmann_json::nlohmann_json)
add_dependencies(gloam-bench gloam)

include(cmake/install.cmake)
