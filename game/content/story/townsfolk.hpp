#pragma once

#include "game/content/story/person.hpp"

namespace gloam::content {

/// Lastlight's people, whose talk is true advice.
inline constexpr auto townsfolk = std::to_array<PersonKind>({
    {.id = Person::warden,
     .name = "Warden Edric",
     .colour = 220,
     .lines = {"Thirty years ago our beacon's keeper carried its ember down those stairs. It lies "
               "twenty floors below. Bring it home.",
               "Either stair will do. The cellars have doors and thieves, the warrens have moss "
               "and teeth. Choose one and the other shuts.",
               "Why did she take it? Ask at the toll gate, four floors down. I was only six.",
               "If she speaks to you, tell her... No. Just bring it home."},
     .line_for_ember = "Did she ask for me? No, do not say. Put it in the beacon, and let her see "
                       "it from wherever she is."},
    {.id = Person::smith,
     .name = "Brand the smith",
     .colour = 208,
     .trade = Trade::shop,
     .sells = {Category::weapon, Category::launcher, Category::weapon},
     .staples = {Item::pick, Item::sling},
     .lines =
         {"A spear strikes from two steps off, and a pick makes its own doors. The rest is taste.",
          "Look a thing over before you fight it. If the odds are bad, they will not improve for "
          "being ignored."},
     .line_for_ember = "So that is what colour iron is."},
    {.id = Person::armourer,
     .name = "Hesper the armourer",
     .colour = 250,
     .trade = Trade::shop,
     .sells = {Category::armour, Category::armour, Category::shield},
     .staples = {Item::jerkin, Item::cloak},
     .lines = {"Armour is so much more breath before you bleed. It also clanks, and it gets in the "
               "way of spells.",
               "Breath comes back when nothing is hunting you. Blood does not. Leave a fight while "
               "it is only breath."},
     .line_for_ember = "Not a piece of it undented. Good. That is what it was for."},
    {.id = Person::chandler,
     .name = "Oda the chandler",
     .colour = 222,
     .trade = Trade::shop,
     .sells = {Category::lantern, Category::jewellery},
     .staples = {Item::ration, Item::ration, Item::lantern},
     .lines = {"Whatever your lantern shows you, it shows you to. Veil it, and most sleepers will "
               "sleep on.",
               "Oil is dear, and the dark is dearer. Stay too long out of the light, and a shade "
               "will come for you.",
               "Take a spare. Set one down burning, stand off in the dark, and see who comes to "
               "look at it.",
               "Deep water drowns a lantern. Keep to the shallows."},
     .line_for_ember = "Well, there goes my trade. I have never been so glad."},
    {.id = Person::apothecary,
     .name = "Sorrel the apothecary",
     .colour = 114,
     .trade = Trade::shop,
     .sells = {Category::potion},
     .staples = {Item::healing, Item::healing, Item::vigour},
     .lines = {"Everyone they carry back up has a full bottle in their pack. Drink it sooner than "
               "you think you need to.",
               "Your flask is not only for thirst. Throw a sip at a torch, or over yourself if you "
               "are alight."},
     .line_for_ember = "My seedlings have all turned round to look at you."},
    {.id = Person::scrivener,
     .name = "Quill the scrivener",
     .colour = 147,
     .trade = Trade::shop,
     .sells = {Category::primer, Category::scroll, Category::wand, Category::primer,
               Category::scroll},
     .staples = {Item::escape, Item::lore, Item::cant_primer},
     .lines = {"Five tongues are spoken below. Learn half of one, and you will know what a caster "
               "is chanting before it lands.",
               "Read every inscription that you pass. Each teaches a little, and some tell where a "
               "vault is."},
     .line_for_ember = "I have kept a page blank for this. How do you spell your name?"},
    {.id = Person::nurse,
     .name = "Mother Annis",
     .colour = 217,
     .trade = Trade::healer,
     .lines =
         {"Sit. I close wounds, lift curses, and can tell you what is in that bottle. None of it "
          "is free.",
          "Rest brings your breath back, but never your blood. For that you need me, or magic."},
     .line_for_ember = "You can bleed on my floor afterwards. The beacon first."},
    {.id = Person::guildmistress,
     .name = "Guildmistress Thorne",
     .colour = 178,
     .trade = Trade::guild,
     .lines =
         {"The guild pays for certain jobs below, in gold and in teaching. Take on what lies "
          "along your way.",
          "You learn from the first of each kind, whether you kill it or creep close by it. The "
          "second teaches you nothing."},
     .line_for_ember = "Thirty years that notice has been up. Go on, I want to take it down."},
    {.id = Person::lamplighter,
     .name = "Wick the lamplighter",
     .colour = 229,
     .lines = {"Walk into a cold brazier and your lantern lights it. Then stand back in the dark: "
               "you see them, and they do not see you.",
               "Traps show only in the light. Creep about veiled by all means, but not on a floor "
               "that you have never seen lit.",
               "Some things down there can be hurt only where it is bright."},
     .line_for_ember = "Is it for me to light? No. No, you carried it. Go on."},
    {.id = Person::child,
     .name = "Pim",
     .colour = 153,
     .lines = {"Is it true that the sky used to be blue? All of it?",
               "Rats cannot work doors. I shut one in the pantry and it is still there.",
               "The warden comes to the top of the stairs every night and just stands there."},
     .line_for_ember = "It is too bright! Do not put it away."},
    {.id = Person::old_delver,
     .name = "Old Garrow",
     .colour = 180,
     .lines = {"Fight in a doorway, where they must come one at a time. That is all that I know, "
               "and I am the oldest man here.",
               "When a brute lifts its club, it has already chosen where to bring it down. Be "
               "somewhere else.",
               "Moss is quiet and bones are loud. Wade, and a hound will lose you.",
               "A wall that weeps has a river behind it. I had two boots before I learnt that."},
     .line_for_ember = "Twenty floors. I only ever got to six, whatever I told you."},
});

}  // namespace gloam::content
