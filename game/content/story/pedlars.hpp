#pragma once

#include "game/content/story/person.hpp"

namespace gloam::content {

/// The people who trade below ground and in the arena.
inline constexpr auto pedlars = std::to_array<PersonKind>({
    {.id = Person::cant_pedlar,
     .name = "Fingers the pedlar",
     .colour = 215,
     .trade = Trade::shop,
     .language = Language::cant,
     .sells = {Category::weapon, Category::potion, Category::armour, Category::scroll},
     .staples = {Item::ration, Item::healing},
     .lines = {"All honestly come by, friend, by somebody at some time. Talk like one of us and it "
               "comes cheaper.",
               "Put out a lookout's torch and he is as blind as you are."}},
    {.id = Person::delvish_pedlar,
     .name = "Dunna the tinker",
     .colour = 137,
     .trade = Trade::shop,
     .language = Language::delvish,
     .sells = {Category::armour, Category::weapon, Category::lantern, Category::shield},
     .staples = {Item::ration, Item::pick},
     .lines =
         {"Good metal, fairly weighed. Say it in Delvish and I will take my thumb off the scale.",
          "Where a vault's door is guarded, try its wall. Builders skimp at the back."}},
    {.id = Person::fennish_pedlar,
     .name = "Rush the eel-wife",
     .colour = 72,
     .trade = Trade::shop,
     .language = Language::fennish,
     .sells = {Category::potion, Category::launcher, Category::potion, Category::armour},
     .staples = {Item::ration, Item::healing},
     .lines = {"Eels, simples, and things that the river brought. Neighbours pay less, and a "
               "neighbour is whoever talks like one.",
               "Never stand in the same water as a thing that spits lightning."}},
    {.id = Person::barrow_pedlar,
     .name = "the late Master Coll",
     .colour = 187,
     .trade = Trade::shop,
     .language = Language::barrow,
     .sells = {Category::jewellery, Category::scroll, Category::armour, Category::wand},
     .staples = {Item::ration, Item::escape},
     .lines = {"They buried me with all this, and I find that I do not use it. The old speech "
               "earns the old prices.",
               "A curse is seldom wasted on rubbish. Look at what comes with it."}},
    {.id = Person::silken_pedlar,
     .name = "Eight-Sleeves",
     .colour = 141,
     .trade = Trade::shop,
     .language = Language::silken,
     .sells = {Category::wand, Category::scroll, Category::jewellery, Category::potion},
     .staples = {Item::ration, Item::healing},
     .lines = {"Something in every sleeve, my dear. Ask softly, in Silken, and I shall be foolish "
               "about the price.",
               "One spark clears a whole hall of webs. Do be outside it."}},
    {.id = Person::pit_armourer,
     .name = "Bel the pit armourer",
     .colour = 208,
     .trade = Trade::shop,
     .sells = {Category::weapon, Category::armour, Category::armour, Category::shield,
               Category::launcher},
     .lines = {"New stock after every round, and hardly any of it still warm. Strike the gong when "
               "you are ready."}},
    {.id = Person::pit_hawker,
     .name = "Jory the hawker",
     .colour = 114,
     .trade = Trade::shop,
     .sells = {Category::potion, Category::scroll, Category::wand, Category::jewellery},
     .staples = {Item::healing, Item::healing, Item::ration},
     .lines = {"Bottles and wonders! Your friends get up again after a round, and you do not, so "
               "let them go first."}},
});

}  // namespace gloam::content
