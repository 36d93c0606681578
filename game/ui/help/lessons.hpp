#pragma once

#include <string_view>

namespace gloam::ui {

// The help's written pages, laid out by hand. They name the standard keys.

inline constexpr std::string_view lesson_on_survival =
    R"(=A good start: o to explore, Tab to fight, 5 to rest, > to go down

=Harm lands on three layers
  Shield   comes from magic and gear. It returns as you rest, and the mana
           shield spell refills it even in a fight.
  Stamina  returns when nothing is hunting you. Below 80%, part of each
           blow leaks past it, and more as it falls. Rest between fights.
  Health   returns only by magic, by healers, and in part on a new floor.

=Death is final, but never a secret
  Examine a monster with `x` for its habits and the odds both ways.
  Each point of attack above the target's defence adds 5% to the chance.
  Fight packs in a doorway. Step off a marked cell: something will land.
  Drink and read sooner than you think you need to.

=Hunger and thirst
  You eat and drink without being asked. A ration lasts 1,000 turns, so
  there is time to explore, but not to dawdle. Heat and long fights empty
  your flask, and any water fills it.)";

inline constexpr std::string_view lesson_on_light =
    R"(=Whatever your lantern shows you, it shows you to
  Anything that stands in light is seen from afar, and that includes you.
  Veil your lantern with `v`, keep out of other light, and most monsters
  notice you only from close by. Examining one gives the chance each turn.
  In the dark you make out the ground near you, but creatures and things
  at only half that distance, and traps not at all.

=Oil and dread
  An open lantern burns a drop of oil each turn, and there is never enough
  for the whole way. Resting burns none. Each turn in the dark adds dread,
  and twice as much when you have no oil left.
  When it is full, a shade comes for you, and each on a floor is worse.
  Your lantern only stops dread from growing. To be rid of it, rest by a
  fire or another light that is not carried, or reach a new floor.
  In the dark you are also 15 points easier to hit.
  Fire and Light spells want an open lantern, Frost is stronger
  in the dark, and Arcane spells add dread there. Healing spells burn oil.

=Things to do with light
  Put your lantern down with `p` as a lure, for 30 oil. Walk into a
  cold brazier to light it, then stand back in the dark. Throw water from
  your flask with `F` to put out a torch. Some monsters hunt light, some
  flee it, and some can be hurt only inside it.

=Sound and scent
  Fights, doors, bones and heavy armour are loud, and wanderers come to
  look. Moss and carpet are quiet. Wade, and a tracker loses your trail.

=Stealth pays as well as slaughter
  A blow at the unaware always hits, and does at least double. Any other
  blow at an unlit monster is 15 points less sure. Come within three steps
  of a monster, and leave the floor without its ever hunting you. You have
  then slipped past it, which earns the same as slaying it.

=Words
  `"` speaks to the nearest enemy whose language you know a little. A parley
  sends it off to sleep. With half of the language you bluff, and frighten
  all who speak it. With nearly all of it you command. Examining gives the
  chance, which falls with each success on a floor.

=Gambles
  An unknown potion or scroll has twice its power if you try it while you
  are hunted, and it gives back half of your stamina.

=The lanterns of the dead
  In a ranked descent you may find where another player fell. Take up their
  lantern, and you get one thing of theirs, but their shade rises. Carry it
  back to Lastlight, and a window is lit in their name.)";

inline constexpr std::string_view lesson_on_terrain = R"(=Fire
  It runs through grass, webs, carpet and lumber, sets alight whoever
  stands in it, and melts ice. It is also a light. Water ends burning.

=Water and ice
  Water carries lightning to all who stand in it, and deep water puts out
  a lantern. Frost turns water to ice, and freezes whoever is wet. A heavy
  blow shatters the frozen for double. Whoever is hit on ice slides.
  Dig at a weeping wall and the room floods.

=Chasms and lava
  A monster that is pushed into either is gone. If you step into a chasm,
  you fall to the next floor, and it hurts.

=Doors, rock and traps
  Shut a door with `c`: it stops light, muffles sound, and baffles beasts.
  Carry a pick, and `D` digs through all but the hardest rock. Traps show
  only in light, and they catch your hunters as readily as you.

  A step into a known hazard asks first. `x` explains any cell.)";

inline constexpr std::string_view lesson_on_magic = R"(=You grow by skills, and by what you wear
  There are no levels. Points come from new floors, from every second new
  kind slain or slipped past, from uniques and from bounties. The second
  rat teaches you nothing, so there is nothing to grind.

  Spend them with `m`, in six trees. Every skill also makes you tougher.
  Each four that you own in a tree take 1 off its prices, and each three
  add 1 to the prices of the tree that opposes it. Each two spells that you
  know add 1 to the price of the next. Some skills are cheap or dear in
  this world only. The last rows hold capstones, and you may have only one.

=Spells recharge while you stand your ground
  Cast with `z`, or from the hotbar, `F1` to `F8`. While you aim, the cells
  that would be hit are shown. Walls shelter from a blast.
  A spent spell draws its cost from your mana, a little on each turn. While
  you are hunted, it draws none on a turn in which you step. So cast one
  spell while another recharges, and do not expect to run and cast. Mana
  returns when nothing is hunting you. Until then, a spell costs more each
  time that you cast it.

  A sustained spell stays on until you end it, and reserves part of your
  mana meanwhile. Heavy armour hinders every spell.)";

inline constexpr std::string_view lesson_on_things = R"(=Gear
  A piece is a base, a material and a quality from -2 to +4. `i` shows its
  numbers. Only what you wear has weight: each point above your strength
  costs 2% of your speed. Slings and bows need no ammunition; `f` fires.

=Runes and curses
  A runed piece has an enchantment, a curse or both, and wearing it tells
  which. A cursed piece sticks. Every curse has a gift beside its drawback,
  so you may choose to live with it. If not, a scroll of unbinding or a
  healer will lift it, gift and all. Gear without runes is what it seems.

=Potions, scrolls and wands
  These go by their looks until you use one, or read a scroll of lore.
  The looks change from game to game. Most are a help, and a few have a
  price. Two rare potions swap your skills or change your people.
  A known wand shows its charges after its name.

=Artefacts
  These have names, and powers that no other piece has.)";

inline constexpr std::string_view lesson_on_the_route = R"(=Twenty floors down, and three back
  Each tier offers two branches. Choosing one seals the other, so examine
  both stairs. Floors stay as you left them, except for a side delve, which
  lies behind a portal and vanishes once you leave.
  The Keeper has the ember at depth 20. Taking it seals the way that you
  came, and opens a short way up, which falls in behind you. Run, and then
  walk into the beacon.

=Vaults and zones
  A feeling as you arrive may tell of a vault: better things, with worse
  guards. A zone is a patch of another branch, with deeper monsters. It may
  favour one school of magic and damp another. Dread grows twice as fast
  there, but it hoards oil. Slay all of its own, and you earn two points.

=Finds that change a rule
  Every artefact, most lanterns and some enchantments change a rule, and
  their descriptions begin with it. Some vaults offer three such gifts, of
  which you may take one. Traders sell a few, at a price worth saving for.

=The other modes
  A sprint is five floors, and taking the ember wins it. In the arena, walk
  into the gong to begin each of ten rounds, and shop between them.)";

inline constexpr std::string_view lesson_on_the_town = R"(=Lastlight
  Walk into somebody to talk or to trade. They have more to say if you ask
  again, and most of it is good advice.

=Shops
  They only sell, so there is no need to carry loot home. They hide nothing
  about their wares, and never restock. Pedlars trade below ground too.
  Healers close wounds and lift curses, for a fee.

=Bounties
  The guild posts errands, and you may take on three. Each pays in gold
  and skill points on the spot: you never have to walk back. One that names
  a quarry gives its branch and depth, and lapses if you go the other way.)";

inline constexpr std::string_view lesson_on_the_weaver = R"(=The Weaver
  Each of her altars takes one offering. In return she lends you a demon
  of her brood, no two alike, and stronger for a dearer gift. You take on
  its shape and its powers, and its shape makes one piece of gear useless.

  You take on its appetite too: for blood, gold, flame or flesh. Starve it,
  and it bites you as it goes. Fed, it stays for four new floors.
  Each offering also costs you 8 of your greatest health, for good.

=Languages
  Five are spoken below: Cant, Delvish, Fennish, Barrow and Silken. You
  know each from 0 to 100, and what you do not know comes out garbled.
  Each new phrase, inscription and primer teaches you, once.

  From 50, understanding pays. A caster's chant names its spell and marks
  where it will land. A pack's plan forewarns you. An inscription may show
  where a vault is. The better you know a trader's tongue, the less
  you pay.)";

inline constexpr std::string_view lesson_on_symbols = R"(=The map
  `@`  you, or somebody to talk to      `<` `>`  stairs up and down
  `#`  wall                             `+` `'`  a door, shut and open
  `;` `:` `.`  ground that is bright, lit and dark, in ASCII
  `X`  a blow or a stone will land      `%`  on the way back, fallen roof
  `0`  in reverse, a creature sensed    `x`  excluded from travel

  Monsters are letters, shown in reverse until they notice you. An ally
  stands on green. Ground is drawn by its light, and fades where you only
  remember it. Each branch has its own look: `x` names whatever you see,
  and the list of terrain has the rest.)";

inline constexpr std::string_view lesson_on_the_score = R"(=The score
  Depths reached        500 for each below the first, or each round won
  Kinds overcome        5 for each level of the first of each kind that you
                        slay or slip past
  Uniques and bounties  200 for each
  Gold found            1 for every 2 pieces, spent or not
  The ember             a quarter of a victory, for taking it
  Victory               1,000 for each depth or round of the mode
  A swift win           up to as much again, for the turns that you save

  Every source is finite. Nothing comes back once slain or taken, so
  nothing is gained by waiting.)";

inline constexpr std::string_view lesson_on_parties =
    R"(=Two to four can go down together, on a server
  Press `t` to follow a companion, hand things over or mark a place, and
  `Ctrl-T` to talk. Walk into a companion to change places. You share your
  map and your light, and your shots and spells pass each other by.

=Time
  Apart, each of you plays at your own speed. In sight of each other, or
  in one fight, you share a clock. Out of danger nobody waits: if you do
  not move, your character stands still while the turns pass.
  In danger each move waits for the others. You can choose yours early.
  A late character obeys the standing order that you set under `t`.
  `Ctrl-G` calls a halt, which gives everybody two minutes for one move.

=Falling
  Carry a fallen companion's lantern to a lit brazier to bring them back.
  Every floor has a cold one by its way in, which an open lantern lights.
  The price is the flame, half of your oil and a fifth of their health.
  The game ends when all have fallen or given up.)";

inline constexpr std::string_view lore_of_lastlight = R"(=The dusk
  Nobody in Lastlight has seen the sun. It went down one evening in their
  grandparents' time, as usual, and stopped just under the hills. The sky
  has been the colour of a plum ever since.

=The beacon
  The town did not much mind while it had the beacon, and in the beacon an
  ember that needed no fuel. Beans ripened by it. Those who were out late
  steered home by it. There was always a keeper, to sit with it.

  Thirty years ago the keeper took the ember in her apron, ran down the
  cellar stairs, and did not come back. The town calls her a thief. Those
  who saw her pass tell it differently, and some of them are still below.

=The deep
  The delvers say that they did not dig the low floors, but found them
  ready. A wood has sunk there, and a river, and a house that somebody is
  still dreaming. Through all of it run the threads of the Weaver, who
  gives exactly what is asked.

  The oil is running out. You have one lantern, and one life.)";

}  // namespace gloam::ui
