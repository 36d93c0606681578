find_package(PkgConfig REQUIRED)

function(gloam_sources result)
  list(TRANSFORM ARGN APPEND "/*.cpp" OUTPUT_VARIABLE patterns)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${patterns})
  set(${result} ${sources} PARENT_SCOPE)
endfunction()

# gloam_library(NAME FOLDERS folder... LINK library...): every source below the folders.
function(gloam_library name)
  cmake_parse_arguments(arg "" "" "FOLDERS;LINK" ${ARGN})
  gloam_sources(sources ${arg_FOLDERS})
  add_library(${name} STATIC ${sources})
  target_include_directories(${name} PUBLIC ${PROJECT_SOURCE_DIR})
  target_link_libraries(${name} PUBLIC ${arg_LINK})
endfunction()
