#pragma once

#include <CLI/CLI.hpp>

#include <iostream>
#include <memory>

#include "game/tools/map/map.hpp"

namespace gloam::tools {

/// Adds `map`, which runs when `app` has parsed its arguments, and sets `status`. It is in a header
/// so that CLI11 is compiled only once.
inline void add_map_command(CLI::App& app, int& status) {
  constexpr int most_floors = 100'000'000;
  const auto request = std::make_shared<MapRequest>();
  CLI::App& map = *app.add_subcommand("map", "Print floors as text, or check or time many of them");
  map.add_option("--seed", request->seed, "The seed, as for a practice game")
      ->capture_default_str();
  CLI::Option* check = map.add_option("--check", request->check,
                                      "Check this many floors of every mode; exit 1 at a flaw")
                           ->check(CLI::Range(1, most_floors));
  CLI::Option* bench =
      map.add_flag("--bench", request->bench, "Time the making of floors")->excludes(check);
  map.add_flag("--json", request->json, "Print the times as one JSON document")->needs(bench);
  for (CLI::Option* choice :
       {map.add_option("--mode", request->mode,
                       "Only this mode; descent unless the place is in another"),
        map.add_option("--place", request->place, "Only this place, such as sunken-wood"),
        map.add_option("--depth", request->depth, "Only this depth"),
        map.add_option("--vault", request->vault, "Print this vault, as it is placed")}) {
    choice->excludes(check)->excludes(bench);
  }
  map.callback([request, &status] { status = run_map(*request, std::cout); });
}

}  // namespace gloam::tools
