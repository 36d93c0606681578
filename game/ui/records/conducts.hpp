#pragma once

#include <array>
#include <string_view>

#include "game/rules/knowledge/view.hpp"

namespace gloam::ui {

/// Something that a player may choose never to do.
struct Conduct {
  int rules::HeroCounts::*breaches;
  /// The word for it in a result and in a tournament's rules.
  std::string_view name;
  std::string_view kept;
  /// A pattern for the count, and what is counted.
  std::string_view broken;
  std::string_view noun;
};

/// In the order of their bits in a result's `conduct`, which other programs read: add at the end.
inline constexpr auto conducts = std::to_array<Conduct>({
    {&rules::HeroCounts::blows_struck, "blowless", "Never struck a blow.", "Struck {}.", "blow"},
    {&rules::HeroCounts::shots_fired, "shotless", "Never fired a shot.", "Fired {}.", "shot"},
    {&rules::HeroCounts::spells_cast, "spell-less", "Never cast a spell.", "Cast {}.", "spell"},
    {&rules::HeroCounts::items_used, "itemless", "Never used a potion, scroll or wand.", "Used {}.",
     "item"},
    {&rules::HeroCounts::gold_spent, "shopless", "Never bought anything.", "Spent {} of gold.",
     "piece"},
    {&rules::HeroCounts::offerings, "weaverless", "Never dealt with the Weaver.",
     "Made {} to the Weaver.", "offering"},
    {&rules::HeroCounts::turns_veiled, "unveiled", "Never veiled the lantern.",
     "Went veiled for {}.", "turn"},
    {&rules::HeroCounts::slipped_past, "unslipping", "Never slipped past a monster.",
     "Slipped past {}.", "monster"},
});

}  // namespace gloam::ui
