#pragma once

#include "game/content/story/person.hpp"

namespace gloam::content {

/// The people on the story floors. A player may talk only once, so each first line tells the story.
inline constexpr auto witnesses = std::to_array<PersonKind>({
    {.id = Person::tollman,
     .name = "Osk the tollman",
     .colour = 179,
     .lines = {"The keeper? She came through at a run, with the ember in her apron. She paid for "
               "one going down, and for two coming back.",
               "No thief, whatever they say up there. A thief looks behind her. This one looked in "
               "every corner, low down.",
               "I have her second penny still. Go through. The ferrywoman saw more than I did."}},
    {.id = Person::ferrywoman,
     .name = "Maren the ferrywoman",
     .colour = 73,
     .lines = {"Her little boy had gone missing, and he feared the dark. So she took the biggest "
               "light that there was, and came to find him.",
               "She held it out over the water and called him, all the way across. I had ferried "
               "no child. I told her so.",
               "She asked who else would know. I said the Weaver knows where every thread runs. I "
               "wish that I had not."}},
    {.id = Person::leech,
     .name = "Sedge the leech",
     .colour = 108,
     .trade = Trade::healer,
     .language = Language::fennish,
     .staples = {Item::healing},
     .lines = {"Hold still. They only take the bad blood, and they know it better than I do.",
               "The dead ahead cannot bear light, and the webs cannot bear fire. Pack for one or "
               "the other."}},
    {.id = Person::verger,
     .name = "the verger",
     .colour = 183,
     .lines = {"The keeper asked never to rest until she found her son. The Weaver took her name "
               "for it, and did not say that he was not below.",
               "The Weaver never lies. She answers what is asked, and the keeper did not think to "
               "ask where he was.",
               "The altar takes one gift. The dearer it is, the stronger the thing that she lends "
               "you, and the hungrier."}},
    {.id = Person::mender,
     .name = "Sister Darn",
     .colour = 225,
     .trade = Trade::healer,
     .language = Language::silken,
     .staples = {Item::healing},
     .lines = {"A body is only a coarse cloth. Lie down, and I will match the thread.",
               "Below here it is fire or flood. Fill your flask for the one, and guard your "
               "lantern in the other."}},
    {.id = Person::captain,
     .name = "Captain Ysolde",
     .colour = 174,
     .lines = {"We came to tell her. The boy had only fallen asleep in a cask, and he walked home "
               "by himself. His name is Edric. He is warden now.",
               "Twelve of us went in and said it to her face. She no longer knows the name. She "
               "only knows that the light must stay lit for him.",
               "You will have to take it from her. When you do, the roof goes: run, and stop for "
               "nothing."}},
    {.id = Person::surgeon,
     .name = "Tam the surgeon",
     .colour = 251,
     .trade = Trade::healer,
     .staples = {Item::healing, Item::healing},
     .lines = {"There is no healer after me. Spend what you have, for gold will be no use to you "
               "further down.",
               "Keep something back for the way home. Something that makes you quick."}},
    {.id = Person::shadow,
     .name = "the Keeper's shadow",
     .colour = 245,
     .lines = {"She stood so long by the light that I wore through and came away. She keeps a bed "
               "made, in there. She has forgotten who for.",
               "He is grown? He is grey? Oh. Then he was never in the dark at all.",
               "Take it from her. She cannot put it down, and she is so tired."},
     .line_for_ember = "She is asleep. Thirty years, and she is asleep. Go by the small room, and "
                       "tell him that she looked everywhere."},
});

}  // namespace gloam::content
