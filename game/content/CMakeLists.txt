gloam_library(gloam_content FOLDERS attributes creatures items magic places story vaults
              LINK gloam_core)

# Reads and checks drawings. Whoever links it supplies the table of terrain, because the rest of
# gloam_content cannot be built until it has run.
gloam_library(gloam_drafts FOLDERS drafts)
add_executable(check-drawings check_drawings.cpp places/terrain.cpp)
target_link_libraries(check-drawings PRIVATE gloam_drafts)
set_target_properties(check-drawings PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

# Relative paths, so that the same sources give the same engine from any folder.
file(GLOB_RECURSE drawings RELATIVE ${PROJECT_SOURCE_DIR} CONFIGURE_DEPENDS
     ${CMAKE_CURRENT_SOURCE_DIR}/vaults/*.[tT][xX][tT])
list(TRANSFORM drawings PREPEND ${PROJECT_SOURCE_DIR}/ OUTPUT_VARIABLE drawing_paths)
set(tables ${CMAKE_CURRENT_BINARY_DIR}/drawings.inc)
add_custom_command(OUTPUT ${tables}
                   COMMAND check-drawings ${tables} ${drawings}
                   DEPENDS check-drawings ${drawing_paths}
                   WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
                   COMMENT "Checking the drawings"
                   VERBATIM)
# A target of its own, so that a tool that only parses the sources can have the tables made first.
add_custom_target(drawings DEPENDS ${tables})
add_dependencies(gloam_content drawings)
target_include_directories(gloam_content PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
