cmake_minimum_required(VERSION 3.25)
project(gloam VERSION 0.1.0 LANGUAGES CXX)

option(GLOAM_TESTS "Build the tests" OFF)
option(GLOAM_SANITIZE "Build with the address and undefined-behaviour sanitizers" OFF)

include(ops/cmake/compiler.cmake)
include(ops/cmake/targets.cmake)

add_subdirectory(game)
if(EXISTS ${PROJECT_SOURCE_DIR}/ops/CMakeLists.txt)
add_subdirectory(sql)
add_subdirectory(daemon)
add_subdirectory(ops)
endif()

if(GLOAM_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
