#pragma once

#include <array>
#include <string_view>

#include "game/rules/knowledge/view.hpp"

namespace gloam::ui {

/// Something that a player may choose never to do.
struct Conduct {
  int rules::HeroCounts::*breaches;
  std::string_view kept;
  /// A pattern for the count, and what is counted.
  std::string_view broken;
  std::string_view noun;
};

/// In the order of their bits in a result's `conduct`, which other programs read: add at the end.
inline constexpr auto conducts = std::to_array<Conduct>({
    {&rules::HeroCounts::blows_struck, "Never struck a blow.", "Struck {}.", "blow"},
    {&rules::HeroCounts::shots_fired, "Never fired a shot.", "Fired {}.", "shot"},
    {&rules::HeroCounts::spells_cast, "Never cast a spell.", "Cast {}.", "spell"},
    {&rules::HeroCounts::items_used, "Never used a potion, scroll or wand.", "Used {}.", "item"},
    {&rules::HeroCounts::gold_spent, "Never bought anything.", "Spent {} of gold.", "piece"},
    {&rules::HeroCounts::offerings, "Never dealt with the Weaver.", "Made {} to the Weaver.",
     "offering"},
    {&rules::HeroCounts::turns_veiled, "Never veiled the lantern.", "Went veiled for {}.", "turn"},
    {&rules::HeroCounts::slipped_past, "Never slipped past a monster.", "Slipped past {}.",
     "monster"},
});

}  // namespace gloam::ui
