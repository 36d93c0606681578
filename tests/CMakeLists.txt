find_package(Catch2 REQUIRED)
if(Catch2_VERSION VERSION_GREATER_EQUAL 3)
  include_directories(SYSTEM support/catch3)
endif()
find_package(rapidcheck REQUIRED)
pkg_check_modules(LIBSSH2 REQUIRED IMPORTED_TARGET libssh2)
include(Catch)

# See support/fixtures/skip.hpp.
set(skipping SKIP_REGULAR_EXPRESSION "Skipped.here:")

# gloam_tests(FOLDER LINK library...): one Catch2 program, and a CTest test for each case.
function(gloam_tests folder)
  cmake_parse_arguments(arg "" "" "LINK" ${ARGN})
  gloam_sources(sources ${folder})
  add_executable(${folder}-tests ${sources})
  target_link_libraries(${folder}-tests PRIVATE gloam_test_support ${arg_LINK}
                                                Catch2::Catch2WithMain rapidcheck)
  # Assertion macros take far longer to optimise than to run.
  target_compile_options(${folder}-tests PRIVATE -O0)
  set_target_properties(${folder}-tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY
                                                   ${CMAKE_CURRENT_BINARY_DIR})
  catch_discover_tests(${folder}-tests TEST_PREFIX "${folder}: " PROPERTIES ${skipping})
endfunction()

add_subdirectory(support)
gloam_tests(game)
target_compile_definitions(game-tests PRIVATE GLOAM_SOURCE_FOLDER="${PROJECT_SOURCE_DIR}")
gloam_tests(sql)
gloam_tests(daemon LINK gloam_keeper gloam_telnet)
gloam_tests(web_scoreboard)
gloam_tests(ops)
gloam_tests(fuzz LINK gloam_keeper gloam_telnet)
gloam_tests(end_to_end LINK PkgConfig::LIBSSH2)
add_subdirectory(chaos)

# A sanitized build has no engine of its own to install.
if(NOT GLOAM_SANITIZE)
  foreach(kind prefix deb)
    add_test(NAME "package: the main job runs from the ${kind}"
             COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/package/installed ${kind} ${PROJECT_BINARY_DIR})
  endforeach()
endif()

# A CTest test for each file of browser tests. Node.js is looked for when they run.
file(GLOB specs CONFIGURE_DEPENDS browser/*.spec.js)
foreach(spec IN LISTS specs)
  cmake_path(GET spec STEM name)
  foreach(browser chromium firefox)
    add_test(NAME "browser: ${name} in ${browser}" WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/browser
             COMMAND ${PROJECT_SOURCE_DIR}/node_modules/.bin/playwright test browser/${name}.spec.js
                     --project ${browser}
                     --output ${PROJECT_BINARY_DIR}/browser-results/${name}-${browser})
    set_tests_properties("browser: ${name} in ${browser}" PROPERTIES TIMEOUT 900
                         ENVIRONMENT GLOAM_BUILD_FOLDER=${PROJECT_BINARY_DIR})
  endforeach()
  # Some files have only tests that need Chromium, such as those of a phone.
  set_tests_properties("browser: ${name} in firefox" PROPERTIES SKIP_REGULAR_EXPRESSION "No tests found")
endforeach()
