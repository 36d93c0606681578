pkg_check_modules(LIBPQ REQUIRED IMPORTED_TARGET libpq)
find_package(nlohmann_json 3 REQUIRED)

# The migrations are built into the program, so that it runs from anywhere.
file(GLOB migrations CONFIGURE_DEPENDS migrations/*.sql)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${migrations})
foreach(file IN LISTS migrations)
  cmake_path(GET file FILENAME name)
  file(READ ${file} text)
  string(APPEND entries "{\"${name}\", R\"sql(${text})sql\"},\n")
endforeach()
file(CONFIGURE OUTPUT migrations.inc CONTENT "@entries@" @ONLY)

gloam_library(gloam_store FOLDERS connection store LINK gloam_replay)
target_include_directories(gloam_store PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(gloam_store PRIVATE PkgConfig::LIBPQ nlohmann_json::nlohmann_json)
