#pragma once

#include <cstdint>

namespace gloam::content {

enum class Place : std::uint8_t {
  lastlight,
  // The branches, two to a tier.
  cellars,
  warrens,
  mines,
  sunken_wood,
  mausoleum,
  web,
  furnace,
  drowned_halls,
  dreaming_house,
  unlit,
  // The story floors between the tiers.
  toll_gate,
  ferry_camp,
  weavers_chapel,
  last_camp,
  hearth,
  ascent,
  // Side delves.
  smugglers_den,
  ice_grotto,
  glass_library,
  arena,
  training_yard,
  count
};

}  // namespace gloam::content
