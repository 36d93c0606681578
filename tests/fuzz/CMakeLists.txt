# For the fuzz preset. The ordinary tests compile the same targets into fuzz-tests.
find_package(Boost 1.81 REQUIRED CONFIG)
find_package(nlohmann_json 3 REQUIRED)
pkg_check_modules(LIBARCHIVE REQUIRED IMPORTED_TARGET libarchive)

gloam_sources(sources targets)
set(cluster basics.cpp cluster.cpp process.cpp)
list(TRANSFORM cluster PREPEND ${PROJECT_SOURCE_DIR}/tests/support/fixtures/)
add_executable(gloam-fuzz ${sources} ${cluster})
target_link_libraries(gloam-fuzz PRIVATE gloam_telnet gloam_ops gloam_keeper PkgConfig::LIBARCHIVE
                                         nlohmann_json::nlohmann_json)
target_link_options(gloam-fuzz PRIVATE -fsanitize=fuzzer)
# A sanitized engine cannot run in the sandbox.
target_compile_definitions(gloam-fuzz PRIVATE GLOAM_BUILD_FOLDER="${GLOAM_STATIC_BUILD}"
                           GLOAM_STATIC_BUILD_FOLDER="${GLOAM_STATIC_BUILD}"
                           GLOAM_SOURCE_FOLDER="${PROJECT_SOURCE_DIR}")

# This version's headers hold Boost.URL's source, which then takes the place of Debian's build.
if(Boost_VERSION VERSION_LESS 1.82)
  set(url_source ${CMAKE_CURRENT_BINARY_DIR}/boost_url.cpp)
  file(CONFIGURE OUTPUT ${url_source} CONTENT "#include <boost/url/src.hpp>\n")
  set_source_files_properties(${url_source} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
  target_sources(gloam-fuzz PRIVATE ${url_source})
endif()
