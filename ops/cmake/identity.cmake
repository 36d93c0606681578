# Run at every build, in script mode: writes OUTPUT, a source file that names the engine's rules.
# The ruleset is a hash of the sources that go into the engine, and of nothing else.
set(folders game/core game/content game/rules game/ui game/engine
            game/protocol/log game/protocol/serving game/protocol/terminal game/protocol/wire)

list(TRANSFORM folders REPLACE "(.+)" "${ROOT}/\\1/*" OUTPUT_VARIABLE patterns)
file(GLOB_RECURSE files RELATIVE ${ROOT} ${patterns})
list(FILTER files INCLUDE REGEX "/[^/.]+\\.(cpp|hpp|txt)$")
list(SORT files)
foreach(file IN LISTS files)
  file(SHA256 ${ROOT}/${file} hash)
  string(APPEND manifest "${hash}  ${file}\n")
endforeach()
string(SHA256 ruleset "${manifest}")
string(SUBSTRING ${ruleset} 0 16 ruleset)

# The commit is the last that touched those sources, so other commits leave the binary as it is.
set(git git --no-optional-locks -c safe.directory=${ROOT} -C ${ROOT})
execute_process(COMMAND ${git} log -1 --format=%H -- ${folders}
                OUTPUT_VARIABLE commit OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
execute_process(COMMAND ${git} status --porcelain -- ${folders} OUTPUT_VARIABLE changes ERROR_QUIET)
if(NOT commit)
  set(commit unknown)
elseif(changes)
  string(APPEND commit "-modified")
endif()

file(CONFIGURE OUTPUT ${OUTPUT} CONTENT [[
#include "game/engine/run/identity.hpp"

namespace gloam::engine {
std::string_view ruleset() { return "${ruleset}"; }
std::string_view source_commit() { return "${commit}"; }
}
]])
