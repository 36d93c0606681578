cmake_minimum_required(VERSION 3.25)
project(gloam VERSION 0.1.0 LANGUAGES CXX)

option(GLOAM_TESTS "Build the tests" OFF)
option(GLOAM_SANITIZE "Build with the address and undefined-behaviour sanitizers" OFF)
option(GLOAM_FUZZ "Build the fuzzer" OFF)

# A sanitized engine is dynamic and cannot run in the sandbox, so that build borrows one.
if(GLOAM_SANITIZE)
  set(GLOAM_STATIC_BUILD ${PROJECT_SOURCE_DIR}/build CACHE PATH "A build without sanitizers")
else()
  set(GLOAM_STATIC_BUILD ${PROJECT_BINARY_DIR})
endif()

include(ops/cmake/compiler.cmake)
include(ops/cmake/targets.cmake)

add_subdirectory(game)
add_subdirectory(sql)
add_subdirectory(daemon)
add_subdirectory(web-scoreboard)
add_subdirectory(ops)

if(GLOAM_FUZZ)
  add_subdirectory(tests/fuzz)
elseif(GLOAM_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
