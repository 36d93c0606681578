#pragma once

#include "game/content/story/phrase.hpp"

namespace gloam::content {

/// What is said and written in one language.
struct Sayings {
  std::array<std::string_view, 5> challenges;
  std::array<std::string_view, 4> plans;
  std::array<std::string_view, 4> chants;
  std::array<std::string_view, 3> clues;
  std::array<std::string_view, 6> lore;
};

/// In the order of the languages.
inline constexpr std::array<Sayings, count_of<Language>> sayings{{
    // Cant. The thieves and lookouts of the cellars.
    {.challenges = {"Oi! That is a nice lantern. Hand it over.",
                    "Company, lads, and it has pockets.",
                    "You have come down the wrong stairs, friend.",
                    "Purse on the floor and nobody gets buried.", "I see you, glow-worm."},
     .plans = {"You keep it talking. I will go round the back.",
               "Wait for the rest, then all in together.", "Get the lantern first, then the purse.",
               "Back it into a corner and take turns."},
     .chants = {"Hush and hurry, pinch and burn.", "By the black wick and the bent penny.",
                "What is yours is mine, and here is mine for you.",
                "Snuff, snuff, that is enough."},
     .clues = {"The good stuff is behind the thick wall. Follow my chalk.",
               "Lads: the stash has moved. Count the doors from here.",
               "If I am not back, my share is where the arrow points."},
     .lore = {"Thirty years of dusk. Best thing that ever happened to the trade.",
              "A woman ran by with her apron on fire. Not one of us dared rob her.",
              "She opened every cask in the cellar but one, and then she went on down.",
              "Oil is worth more than wine now. Water the wine, and water the oil.",
              "Here lies Nab, who thought that it was asleep.",
              "They tell me that the sun was free. I would not have trusted it."}},
    // Delvish. The miners and furnace folk.
    {.challenges = {"This seam is claimed. Get off it.", "Stranger in the gallery! Down tools!",
                    "You are on no shift of ours.", "Who let the daylight in?",
                    "One more step and you are spoil."},
     .plans = {"Hold the shaft. Make it come to us.", "Work it towards the edge, then shove.",
               "Shields in front, and throw over them.", "Strike in turn, as at the anvil."},
     .chants = {"Stone, remember how to fall.", "Bellows, breathe. Coal, wake.",
                "By the weight of all that is above us.", "Hammer, hammer, find the flaw."},
     .clues = {"Survey mark: a hollow place, walled, on this bearing.",
               "The wages are kept forty paces from here, as the plumb line leans.",
               "We broke into worked stone yonder, and thought it best to stop."},
     .lore = {"We did not dig the deep floors. We only found them ready.",
              "A light went down past the ninth gallery. We stopped work and bared our heads.",
              "The ember holds up the roof of wherever it rests. Woe to whoever lifts it.",
              "The furnace has needed no coal since she settled underneath it.",
              "Twelve from the town came by with a message. Three came back as far as the camp.",
              "Measure twice, prop once, and never whistle."}},
    // Fennish. The folk of the warrens, the wood and the water.
    {.challenges = {"Dry-foot! You are frightening the fish.",
                    "The water told us that you were coming.", "Put out that little sun.",
                    "Something warm is in the reeds.", "Stay, stranger. Stay and be peat."},
     .plans = {"Drive it to the deep water.", "Lie low in the reeds until it has passed.",
               "Spread out like ripples, and close like mud.", "Follow the smell of the oil."},
     .chants = {"Rise, water. Root, take hold.", "Cold from the bottom of the mere.",
                "Moss over all, moss over all.", "Eel and alder, come when called."},
     .clues = {"Where the stream turns from the stone, something is kept dry.",
               "The heron stands facing the hoard. Go as she looks.",
               "Three knots in the rush: a shut place lies that way."},
     .lore = {"The wood came down in one night, birds and all. The birds have adjusted.",
              "She called one name across the river until the frogs had it by heart.",
              "For an hour as she passed, every tree here put out leaves.",
              "The river keeps all that it is given. It was never given a child.",
              "Water goes down and down, and has never once been lost.",
              "We do not miss the sun. We miss the shade."}},
    // Barrow. The dead.
    {.challenges = {"Who brings a candle to our rest?", "You are early. No matter.",
                    "Kneel. You are among your elders.", "We were warm once. It passes.",
                    "There is a niche here of about your length."},
     .plans = {"Close ranks, as we did in life.", "Let it tire. We shall not.",
               "Put out the light, and then the other light.", "Stand between it and the stairs."},
     .chants = {"As we are, so be.", "Dust, hear your kin.", "By the last breath, long held.",
                "Winter under the hill, come forth."},
     .clues = {"My goods were laid apart from me. I lie with my feet towards them.",
               "Mourner, the treasury is beyond this wall. Weep on your way.",
               "Let none seek the sealed room, which is thus far and thus wide."},
     .lore = {"She lifted every lid and looked at every small face, and begged our pardon.",
              "The first keeper lit the beacon so that those out late could find their way home.",
              "A keeper swears one oath: the light shall be where the lost can see it.",
              "She has not broken her oath. That is the pity of it.",
              "Scratched low, by a grown hand: Stay where you are. Mother is coming.",
              "We have counted ourselves twice. The boy is not among us."}},
    // Silken. The Weaver's spinners, and what walks in the Dreaming House.
    {.challenges = {"Oh, a guest. Do stay.", "We felt you three rooms ago.",
                    "What a loose thread you are.", "Have we not dreamt you before?",
                    "Come in. You are expected, and the table is bare."},
     .plans = {"You take the warp and I the weft.", "Let it struggle. It only draws the knots.",
               "Softly, sisters, from every side.", "Leave it one way out, and wait there."},
     .chants = {"Over, under, over, tight.", "Mother of threads, lend me one.",
                "Be as you feared that you were.", "Unpick, unpick, and wind it in."},
     .clues = {"Follow this thread to the knot where the bright things hang.",
               "One room here is not like the others. You are facing it.",
               "The pattern has a pocket, and this is its seam."},
     .lore =
         {"The Weaver gives exactly what is asked. Ask carefully.",
          "A name was left on this altar. It was Aldith, and it is still warm.",
          "The house below is what she would dream, if she could sleep. Every room is a nursery.",
          "Two threads, one going down and one going home. They missed by the width of a stave.",
          "A lent demon is like a lent coat: it keeps the shape of its last wearer.",
          "Nothing is lost. It is only on the other side of the cloth."}},
}};

}  // namespace gloam::content
