#include "game/ui/words/phrasing.hpp"

namespace gloam::ui {
namespace {

struct EventPhrasing {
  rules::EventKind kind;
  Phrasing phrasing;
};

// A scope of its own, so that the enumerators reach no other file of a unity build.
namespace event_table {

using enum rules::EventKind;
using enum Tone;

constexpr auto rows = std::to_array<EventPhrasing>({
    {arrived, {"You come to depth {amount} of {place}.", story}},
    {returned, {"You return to {place}."}},
    {felt, {"This floor keeps its own counsel.", quiet}},
    {zone_felt,
     {"Something of {place} has pushed into this floor. Dread is thick there, but it hoards oil.",
      story}},
    {zone_closed, {"The last of {place} withers, and any way into it closes.", good}},
    {delve_closed, {"The way to {place} closes behind you for good.", story}},
    {entered_vault, {"This room was built to keep something in.", warning}},
    {rested_on_stairs, {"You rest on the stairs, and regain {amount} health.", good}},
    {collapse_began, {"The roof is coming down behind you. Run for the stairs!", bad}},
    {round_began, {"The gong booms, and the gates grind open. Round {amount}!", warning}},
    {round_won, {"The crowd roars. Round {amount} is yours!", good}},

    {met, {"You see {newcomer}.", quiet, warning}},
    {noticed, {"{subject} notices you!", warning}},
    {heard, {"{subject} comes to look.", warning}},
    {lost_track, {"{subject} loses track of you.", good}},
    {hit, {"{subject} {hits} {object} for {damage}.", plain, bad}},
    {missed, {"{subject} miss[es] {object}.", quiet}},
    {passed_through,
     {"{whose} attack passes through {object}: only in light can it be hurt.", warning}},
    {found_nobody, {"{whose} shot finds nobody.", quiet, good}},
    {cast, {"{subject} cast[s] {spell}.", quiet, warning}},
    {harmed, {"{whose} {spell} hits {object} for {damage}.", plain, bad}},
    {hurt, {"{subject} [are|is] hurt for {damage}.", bad, plain}},
    {slew, {"{subject} die[s].", bad, good}},
    {fell, {"{subject} fall[s] into the {terrain}!", bad, good}},
    {succumbed, {"{subject} die[s] of {ailment}.", bad, good}},
    {status_began, {"{subject} [are|is] {status}.", good, warning}},
    {status_ended, {"{subject} [are|is] no longer {status}.", quiet}},
    {called, {"{subject} raise[s] the alarm!", plain, warning}},
    {rallied, {"{subject} whip[s] [your|its] fellows into a rage!", good, warning}},
    {mended, {"{subject} heal[s] {object} by {amount}.", good, warning}},
    {refreshed, {"{subject} regain[s] {amount} stamina.", good, warning}},
    {shielded, {"{subject} gain[s] {amount} shield.", good, warning}},
    {inspired, {"You regain {amount} mana, and your spells are ready again.", good}},
    {raised_weapon, {"{subject} wind[s] up a crushing blow. Step aside!", plain, bad}},
    {struck_ground, {"{subject} smash[es] the empty ground.", quiet, good}},
    {chanted, {"{subject} begin[s] a chant that you cannot follow.", plain, bad}},
    {fell_asleep, {"{subject} fall[s] asleep.", warning, good}},
    {unmoved, {"{subject} [are|is] unmoved.", good, warning}},
    {pushed, {"{subject} [are|is] sent reeling.", warning, plain}},
    {blinked, {"{subject} flicker[s], and [are|is] elsewhere."}},
    {summoned, {"{newcomer} step[s] out of the gloom.", good, warning}},
    {vanished, {"{subject} fade[s] away.", quiet}},
    {joined, {"{subject} take[s] your side.", good}},
    {turned, {"{subject} turn[s] on you!", warning}},
    {split, {"{subject} split[s] in two!", good, warning}},
    {stole, {"{subject} snatch[es] {amount} gold!", bad}},
    {spoke, {"{subject} call[s]{phrase}", story}},
    {ordered, {"You tell your allies to fight as they see fit."}},
    {parleyed, {"{object} will not hear you out.", warning}},

    {veiled, {"You veil your lantern."}},
    {unveiled, {"You open your lantern."}},
    {oil_low, {"Your lantern gutters: little oil is left.", warning}},
    {oil_gone, {"Your oil is spent and the lantern goes out. Dread now grows twice as fast.", bad}},
    {dread_warned,
     {"The dark presses close. Open your lantern, or something will come out of it.", warning}},
    {shade_came,
     {"Your dread takes shape! It will fade in time, and only in light can it be hurt.", bad}},
    {lit_brazier, {"The brazier catches, and the dark draws back.", good}},
    {put_out_brazier, {"{subject} put[s] out a brazier.", plain, warning}},
    {sprang_trap, {"{subject} set[s] off a {terrain}!", bad, good}},
    {found_trap, {"The light shows a {terrain}.", warning}},
    {dug, {"{subject} break[s] through the {terrain}.", plain, warning}},
    {flood_began, {"The wall bursts, and black water pours through!", warning}},
    {fire_began, {"Flames take hold!", warning}},
    {threw_water, {"You fling water from your flask."}},
    {read, {"You read{phrase}", story}},
    {vault_shown, {"Now you know where this floor's vault lies.", good}},
    {floor_mapped, {"The shape of the floor settles in your mind.", good}},
    {talked, {"{person} says{line}", story}},

    {picked_up, {"You pick up {item} ({letter}).", good}},
    {found_artefact, {"There is no other like it in the world.", story}},
    {found_choice, {"Three gifts lie here, and you may take only one.", story}},
    {choices_faded, {"The other two gifts crumble to dust.", story}},
    {lantern_felt, {"Somebody fell on this floor, and their lantern is still burning.", story}},
    {lantern_found,
     {"A lantern of the dead burns here. Take it up, and their shade will rise.", story}},
    {lantern_taken,
     {"You take up the lantern, to carry it home. Under it lies {item}. The shade rises, and only "
      "in light can it be hurt!",
      warning}},
    {window_lit,
     {"You set down the lantern of the dead, and a window of Lastlight is lit for them.", story}},
    {cheated_death,
     {"That should have been your death. It will not be turned back twice on one floor.", bad}},
    {passed_over, {"Here you find {item}.", quiet}},
    {pack_full, {"Your pack has no room for {item}.", warning}},
    {dropped, {"You drop {item}."}},
    {wore, {"You put on {item}."}},
    {took_off, {"You put away {item}."}},
    {used, {"You use {item}."}},
    {learned, {"You know it now: {item}.", good}},
    {cursed, {"A curse! You cannot let go of the {bare item}: {curse}.", bad}},
    {uncursed, {"The curse lifts from your {bare item}.", good}},
    {improved, {"You now have {item}.", good}},
    {gambled, {"Desperation doubles its power, and you find your second wind.", good}},
    {nothing_happened, {"Nothing seems to happen.", quiet}},
    {bought, {"You buy {item} ({letter}) for {amount} gold.", good}},

    {earned_points, {"You earn {points}.", good}},
    {learned_skill, {"You learn {skill}.", good}},
    {lost_skill, {"{skill} slips from your mind!", bad}},
    {changed_people, {"Your bones shift. Your people are now: {people}.", warning}},
    {learned_language, {"Your {language} improves to {amount}%.", good}},
    {sustained, {"You sustain {spell}.", good}},
    {released, {"You let {spell} go."}},
    {ate, {"You eat a ration as you go.", quiet}},
    {last_ration, {"That was your last ration.", warning}},
    {drank, {"You drink from your flask: {sips} left.", quiet}},
    {filled_flask, {"You fill your flask.", quiet}},
    {took_bounty, {"You put your mark to the bounty.", good}},
    {bounty_paid, {"A bounty is fulfilled! You gain {amount} gold.", good}},
    {bounty_lapsed, {"One of your bounties has lapsed.", warning}},
    {offered,
     {"Threads close over {item}. One of the Weaver's brood climbs into your skin, "
      "hungry for {appetite}. While it stays, your {slot} slot is useless. Some of your health "
      "is hers for good.",
      story}},
    {demon_hungry, {"Your demon is hungry.", warning}},
    {demon_fed, {"Your demon feeds, and is quiet.", quiet}},
    {demon_left, {"Your demon slips away to its mother, and your shape is your own.", story}},

    {set_out, {"{subject} set[s] out.", good}},
    {went_on, {"{subject} go[es] to {place}, at depth {amount}.", story}},
    {member_fell, {"{subject} fall[s], and leave[s] [your|their] lantern burning!", bad}},
    {bore_lantern,
     {"{subject} take[s] up the lantern that {object} left. It needs a brazier's flame, and every "
      "floor has one by its way in.",
      story}},
    {brought_back,
     {"{subject} rekindle[s] a lantern, and it brings {object} back, weaker than before.", good}},
    {gave, {"{subject} hand[s] {object} {item}.", good}},
    {stepped_out, {"{subject} step[s] out of the game for now.", quiet}},
    {came_back, {"{subject} [are|is] back.", good}},
    {gave_up, {"{subject} give[s] up.", warning}},
    {marked, {"{subject} mark[s] a place.", story}},
    {halted, {"{subject} call[s] a halt, and [have|has] {amount} left.", story}},
    {was_late, {"{subject} [are|is] late, and [act|acts] on a standing order.", warning}},
    {ember_fell, {"The ember rolls free, still burning. Take it!", story}},
    {took_ember, {"You lift the ember. Far above, Lastlight may yet have a dawn.", story}},
    {lit_beacon, {"The beacon catches. Roof by roof, the light comes back to Lastlight.", story}},
    {time_short, {"The ember is fading: this game will end in 5,000 turns.", bad}},
});

}  // namespace event_table

consteval bool has_every_event_in_order() {
  int expected = 0;
  for (const EventPhrasing& row : event_table::rows) {
    if (content::index(row.kind) != expected++) {
      return false;
    }
  }
  return expected == content::count_of<rules::EventKind>;
}

static_assert(has_every_event_in_order());

}  // namespace

const Phrasing& usual_phrasing(rules::EventKind kind) {
  return event_table::rows[content::index(kind)].phrasing;
}

}  // namespace gloam::ui
