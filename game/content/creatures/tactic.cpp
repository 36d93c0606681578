#include "game/content/creatures/tactic.hpp"

#include <array>

namespace gloam::content {
namespace {

constexpr auto tactic_table = std::to_array<TacticKind>({
    {Tactic::flee_when_hurt, "flees when hurt", "Runs for a few turns, once, when badly hurt."},
    {Tactic::rage_when_hurt, "rages when hurt", "Flies into a rage at half strength."},
    {Tactic::blink_when_hurt, "blinks when hurt",
     "Vanishes to a spot nearby when hurt and pressed."},
    {Tactic::split_when_hurt, "splits when hurt", "Divides in two, once, when it has been hurt."},
    {Tactic::flit, "flits", "Strikes, darts away and comes back."},
    {Tactic::call_for_help, "calls for help", "Shouts, once, to all within earshot."},
    {Tactic::rally, "rallies", "Enrages those who fight beside it."},
    {Tactic::seek_light, "hunts light",
     "Goes for a lantern, even a dropped one, and ignores the dark."},
    {Tactic::shun_light, "flees light", "Keeps out of the light, unless it is cornered."},
    {Tactic::douse_light, "douses lights", "Puts out a brazier near it before it fights."},
    {Tactic::stalk, "stalks",
     "Waits at the edge of the light until its prey is hurt, busy or dark."},
    {Tactic::keep_distance, "keeps its distance", "Backs off now and then when approached."},
    {Tactic::shoot, "shoots", "Shoots from up to five steps away."},
    {Tactic::find_line, "finds a line of fire", "Steps to where nothing blocks its aim."},
    {Tactic::cast, "casts", "Uses its spells in turn."},
    {Tactic::rush, "rushes", "Charges over open ground, for half as much again."},
    {Tactic::ambush, "ambushes", "Keeps still until its prey is two steps away."},
    {Tactic::drag, "drags", "Strikes, and hauls its prey a step back with it."},
    {Tactic::steal, "steals", "Snatches gold and runs. Killing it brings the gold back."},
    {Tactic::mend_ally, "heals allies", "Closes the wounds of those near it."},
    {Tactic::guard_ally, "stays by an ally", "Keeps beside the strongest of its fellows."},
    {Tactic::guard_post, "guards its post",
     "Will not be drawn more than four steps from its post."},
    {Tactic::hold_back, "shuns corridors",
     "Waits in the open, for a time, rather than enter a narrow way."},
    {Tactic::encircle, "encircles", "Works round to the far side, and strikes surer from there."},
    {Tactic::take_turns, "strikes in turns", "Gives its place to a fresher fellow when it tires."},
    {Tactic::wind_up, "winds up", "Marks a cell, then crushes whoever is still on it."},
    {Tactic::double_blow, "strikes twice", "Strikes twice in every other action."},
});

static_assert(is_in_order(tactic_table));

}  // namespace

const TacticKind& about(Tactic tactic) { return tactic_table[index(tactic)]; }

}  // namespace gloam::content
