find_package(Boost 1.81 REQUIRED CONFIG COMPONENTS url)
find_package(nlohmann_json 3 REQUIRED)
pkg_check_modules(SECCOMP REQUIRED IMPORTED_TARGET libseccomp)

# Assets and templates are built into the program, so that it runs from anywhere.
file(GLOB_RECURSE files CONFIGURE_DEPENDS assets/* templates/* api/*.json)
foreach(file IN LISTS files)
  cmake_path(RELATIVE_PATH file OUTPUT_VARIABLE name)
  list(APPEND names ${name})
endforeach()

# embed_vendored(NAME FILE): a file of an npm package, as assets/vendor/NAME.
macro(embed_vendored name file)
  if(NOT EXISTS ${PROJECT_SOURCE_DIR}/node_modules/${file})
    message(FATAL_ERROR "node_modules/${file} is missing. Run: ops/packages/install-npm serve")
  endif()
  list(APPEND files ${PROJECT_SOURCE_DIR}/node_modules/${file})
  list(APPEND names assets/vendor/${name})
endmacro()
embed_vendored(xterm.js @xterm/xterm/lib/xterm.mjs)
embed_vendored(xterm.css @xterm/xterm/css/xterm.css)
embed_vendored(xterm-licence.txt @xterm/xterm/LICENSE)
embed_vendored(addon-fit.js @xterm/addon-fit/lib/addon-fit.mjs)
embed_vendored(addon-fit-licence.txt @xterm/addon-fit/LICENSE)

set(embedded ${CMAKE_CURRENT_BINARY_DIR}/embedded.cpp)
set(embedder ${PROJECT_SOURCE_DIR}/ops/cmake/embed.cmake)
add_custom_command(OUTPUT ${embedded} DEPENDS ${files} ${embedder} VERBATIM
                   COMMAND ${CMAKE_COMMAND} "-DFILES=${files}" "-DNAMES=${names}"
                           -DOUTPUT=${embedded} -P ${embedder}
                   COMMENT "Embedding assets and templates")

# The font, and the two libraries of stb that draw with it, are built in for the pictures of games.
find_file(FIXED_FONT DejaVuSansMono.ttf PATHS /usr/share/fonts/truetype/dejavu REQUIRED)
file(CONFIGURE OUTPUT font.cpp @ONLY CONTENT [[
#define STB_TRUETYPE_IMPLEMENTATION
#define STB_IMAGE_WRITE_IMPLEMENTATION
#include <stb/stb_image_write.h>
#include <stb/stb_truetype.h>
#include "web-scoreboard/screens/font.hpp"
asm(".pushsection .rodata\ngloam_fixed_font: .incbin \"@FIXED_FONT@\"\n.popsection");
extern "C" const unsigned char gloam_fixed_font[];
const unsigned char* gloam::web::fixed_font() { return gloam_fixed_font; }
]])
set(font ${CMAKE_CURRENT_BINARY_DIR}/font.cpp)

gloam_library(gloam_web FOLDERS http node sandbox templating screens frame pages game_page downloads api feeds
                                play watch replay tournaments ledger guests previews server
              LINK gloam_daemon)
target_sources(gloam_web PRIVATE ${embedded} ${font})
target_link_libraries(gloam_web PRIVATE Boost::headers Boost::url nlohmann_json::nlohmann_json
                                        PkgConfig::SECCOMP)
# Beast takes long to compile, so an edit elsewhere should not touch it.
set_source_files_properties(${embedded} ${font} http/http_server.cpp
                            PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
set_source_files_properties(${embedded} PROPERTIES COMPILE_OPTIONS -Wno-overlength-strings)

add_executable(gloam-site program/main.cpp)
target_link_libraries(gloam-site PRIVATE gloam_web)
