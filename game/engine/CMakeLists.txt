find_library(NCURSES_ARCHIVE libncursesw.a REQUIRED)
find_library(TINFO_ARCHIVE libtinfo.a REQUIRED)
find_library(SECCOMP_ARCHIVE libseccomp.a REQUIRED)

set(identity ${CMAKE_CURRENT_BINARY_DIR}/identity.cpp)
set(write_identity ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} -DOUTPUT=${identity}
                   -P ${PROJECT_SOURCE_DIR}/ops/cmake/identity.cmake)
add_custom_target(gloam_identity COMMAND ${write_identity} BYPRODUCTS ${identity}
                  COMMENT "Naming the ruleset")

gloam_library(gloam_engine_run FOLDERS run LINK gloam_ui gloam_protocol)
target_sources(gloam_engine_run PRIVATE ${identity})
set_source_files_properties(${identity} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

gloam_library(gloam_engine FOLDERS uses curses process
              LINK gloam_engine_run ${NCURSES_ARCHIVE} ${TINFO_ARCHIVE} ${SECCOMP_ARCHIVE})
# The macros of ncurses must reach no other file.
set_source_files_properties(curses/curses_terminal.cpp curses/terminfo.cpp
                            PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

add_executable(gloam-engine main.cpp)
target_link_libraries(gloam-engine PRIVATE gloam_engine)
if(GLOAM_SANITIZE)
  set_target_properties(gloam-engine PROPERTIES OUTPUT_NAME gloam-engine-sanitized)
  file(MAKE_DIRECTORY ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
  file(CREATE_LINK ${GLOAM_STATIC_BUILD}/bin/gloam-engine
       ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/gloam-engine SYMBOLIC)
else()
  # Stripped, because every server stores it and every auditor fetches it.
  target_link_options(gloam-engine PRIVATE -static -s)
endif()
