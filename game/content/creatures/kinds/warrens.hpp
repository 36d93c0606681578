#pragma once

#include "game/content/creatures/kinds/builds.hpp"

namespace gloam::content::bestiary {

/// Packs and chargers in open caves, where there are no doors to shut.
inline constexpr auto warrens = std::to_array<MonsterKind>({
    {.id = Monster::blind_grub,
     .name = "blind grub",
     .symbol = 'u',
     .colour = 224,
     .level = 1,
     .family = Family::beast,
     .haunts = {Place::warrens},
     .shares = sturdy,
     .might = 90,
     .traits = {{speed, -25}, {scent, 15}},
     .verb = "gnaws",
     .description =
         "It follows your scent, slowly and for a long way. Deal with it before you rest."},
    {.id = Monster::kobold_whelp,
     .name = "kobold whelp",
     .symbol = 'k',
     .colour = 144,
     .level = 2,
     .family = Family::folk,
     .haunts = {Place::warrens},
     .shares = harrying,
     .might = 60,
     .traits = {{hands, 1}},
     .tactics = {Tactic::flee_when_hurt, Tactic::encircle},
     .group = 3,
     .language = Language::cant,
     .verb = "pokes",
     .description =
         "They work round behind you, where they strike surer. Put your back to a wall."},
    {.id = Monster::quill_hog,
     .name = "quill hog",
     .symbol = 'q',
     .colour = 250,
     .level = 3,
     .family = Family::beast,
     .haunts = {Place::warrens},
     .shares = sturdy,
     .traits = {{thorns, 1}, {speed, -15}},
     .verb = "butts",
     .description =
         "Every blow from beside it costs you a quill. Use a sling, a spear or a spell."},
    {.id = Monster::kobold_drummer,
     .name = "kobold drummer",
     .symbol = 'k',
     .colour = 168,
     .level = 4,
     .family = Family::folk,
     .haunts = {Place::warrens},
     .shares = learned,
     .traits = {{hands, 1}},
     .tactics = {Tactic::rally, Tactic::keep_distance},
     .escort = Monster::kobold_whelp,
     .language = Language::cant,
     .verb = "clouts",
     .description = "Its drum drives the others into a frenzy. Silence it first."},
    {.id = Monster::cave_jelly,
     .name = "cave jelly",
     .symbol = 'j',
     .colour = 115,
     .level = 4,
     .family = Family::beast,
     .haunts = {Place::warrens},
     .shares = sturdy,
     .traits = {{speed, -25}, {resist_poison, 100}, {fearless, 1}},
     .tactics = {Tactic::split_when_hurt},
     .verb = "stings",
     .description =
         "It divides when hurt. Fight it in a narrow place, where only one half can reach you."},
});

}  // namespace gloam::content::bestiary
