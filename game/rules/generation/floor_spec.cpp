#include "game/rules/generation/floor_spec.hpp"

#include <algorithm>
#include <string>

namespace gloam::rules::generation {

core::Stream FloorSpec::stream(std::string_view purpose) const {
  std::string name(purpose);
  name.append(" of ").append(place.name).append(" in ").append(about(mode).name);
  name.append(" at stage ").append(std::to_string(id.stage));
  return {world_key, name};
}

bool FloorSpec::admits(Terrain terrain) const {
  if (terrain == Terrain::chasm) {
    return is_branch() && !has_keeper();
  }
  return !place.thick_dark || about(terrain).light_radius == 0;
}

bool FloorSpec::admits(const content::Drawing& drawing) const {
  return drawing.fits(id.place, stage.native_level) &&
         std::all_of(drawing.symbols.begin(), drawing.symbols.end(),
                     [&](const content::Symbol& symbol) {
                       return admits(symbol.terrain) ||
                              drawing.cells.find(symbol.character) == std::string_view::npos;
                     });
}

Terrain FloorSpec::obstacle() const {
  const Terrain wanted = recipe_for(id.place)->obstacle;
  return admits(wanted) ? wanted : Terrain::wall;
}

int FloorSpec::scale() const {
  if (!is_branch()) {
    return 100;
  }
  return mode == content::Mode::sprint ? 80 : std::min(72 + 7 * stage.depth, 100);
}

}  // namespace gloam::rules::generation
