#include "game/tools/map/atlas.hpp"

#include "game/content/places/recipe.hpp"
#include "game/protocol/log/setup.hpp"

namespace gloam::tools {

std::vector<Address> floors_of(content::Mode mode) {
  std::vector<Address> floors;
  const auto& stages = about(mode).stages;
  for (int index = 0; index < stages.size(); ++index) {
    const auto stage = static_cast<std::uint8_t>(index);
    for (const content::Place place : stages[stage].places) {
      floors.push_back({mode, {stage, place}});
    }
    for (const content::Place delve : delves_off(mode, stages[stage])) {
      floors.push_back({mode, {stage, delve}});
    }
  }
  return floors;
}

std::vector<Address> every_floor() {
  std::vector<Address> floors;
  for (const content::Mode mode : content::all<content::Mode>) {
    const std::vector<Address> own = floors_of(mode);
    floors.insert(floors.end(), own.begin(), own.end());
  }
  return floors;
}

core::Secret world_key_of(std::string_view seed) { return protocol::seed_from_text(seed).world; }

}  // namespace gloam::tools
