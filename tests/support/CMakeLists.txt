pkg_check_modules(VTERM REQUIRED IMPORTED_TARGET vterm)
find_package(nlohmann_json 3 REQUIRED)

gloam_library(gloam_test_support FOLDERS fixtures
              LINK gloam_drafts gloam_bench gloam_bot gloam_map gloam_engine
                   nlohmann_json::nlohmann_json rapidcheck)
target_link_libraries(gloam_test_support PRIVATE PkgConfig::VTERM)
set_source_files_properties(fixtures/http.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_compile_options(gloam_test_support PRIVATE -O0)
target_compile_definitions(gloam_test_support PRIVATE GLOAM_BUILD_FOLDER="${PROJECT_BINARY_DIR}"
                           GLOAM_STATIC_BUILD_FOLDER="${GLOAM_STATIC_BUILD}"
                           GLOAM_SOURCE_FOLDER="${PROJECT_SOURCE_DIR}")
add_dependencies(gloam_test_support gloam gloam-bench)

if(NOT GLOAM_SANITIZE)
  add_executable(hostile-connect hostile_connect/main.cpp)
  target_link_libraries(hostile-connect PRIVATE gloam_connect)
  set_target_properties(hostile-connect PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
  add_dependencies(gloam_test_support hostile-connect)

  if(TARGET gloam-guest)
    add_executable(odd-guest odd_guest/main.cpp)
    set_target_properties(odd-guest PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
    add_dependencies(gloam_test_support odd-guest)
  endif()

  add_executable(stand-in-engine stand_in/main.cpp)
  add_executable(toy-engine toy/main.cpp toy/game.cpp)
  add_executable(variant-engine variant/main.cpp toy/game.cpp)
  add_executable(sample-engine ${PROJECT_SOURCE_DIR}/ops/examples/engine.cpp)
  # A test alters a text in it, which the optimiser would scatter.
  target_compile_options(sample-engine PRIVATE -O0)
  foreach(engine stand-in-engine toy-engine variant-engine sample-engine)
    target_link_libraries(${engine} PRIVATE gloam_engine)
    target_link_options(${engine} PRIVATE -static -s)
    set_target_properties(${engine} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
    add_dependencies(gloam_test_support ${engine})
  endforeach()
endif()
