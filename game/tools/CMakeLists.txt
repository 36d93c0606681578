find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(Threads REQUIRED)

gloam_library(gloam_bot FOLDERS bot batch duels mash
              LINK gloam_ui gloam_engine_run gloam_replay nlohmann_json::nlohmann_json
                   Threads::Threads)

gloam_library(gloam_map FOLDERS map LINK gloam_rules fmt::fmt Threads::Threads)

add_executable(gloam-tools main.cpp)
target_link_libraries(gloam-tools PRIVATE gloam_bot gloam_map CLI11::CLI11)
