#include "game/ui/options/bindings.hpp"

namespace gloam::ui {
namespace {

constexpr auto action_table = std::to_array<ActionKind>({
    {Action::west, "west", "Step west"},
    {Action::east, "east", "Step east"},
    {Action::north, "north", "Step north"},
    {Action::south, "south", "Step south"},
    {Action::north_west, "nw", "Step north-west"},
    {Action::north_east, "ne", "Step north-east"},
    {Action::south_west, "sw", "Step south-west"},
    {Action::south_east, "se", "Step south-east"},
    {Action::run_west, "run_west", "Run west"},
    {Action::run_east, "run_east", "Run east"},
    {Action::run_north, "run_north", "Run north"},
    {Action::run_south, "run_south", "Run south"},
    {Action::run_north_west, "run_nw", "Run north-west"},
    {Action::run_north_east, "run_ne", "Run north-east"},
    {Action::run_south_west, "run_sw", "Run south-west"},
    {Action::run_south_east, "run_se", "Run south-east"},
    {Action::run, "run", "Run, asking where"},
    {Action::wait, "wait", "Wait a turn"},
    {Action::rest, "rest", "Rest"},
    {Action::explore, "explore", "Explore"},
    {Action::fight, "fight", "Fight the nearest"},
    {Action::go_up, "go_up", "Go upstairs"},
    {Action::go_down, "go_down", "Go downstairs"},
    {Action::travel, "travel", "Go to a floor"},
    {Action::map, "map", "Map and travel"},
    {Action::find, "find", "Find a seen item"},
    {Action::examine, "examine", "Examine"},
    {Action::pack, "pack", "Your pack"},
    {Action::take, "take", "Pick up"},
    {Action::drop, "drop", "Drop"},
    {Action::use, "use", "Use any item"},
    {Action::drink, "drink", "Drink"},
    {Action::read, "read", "Read"},
    {Action::zap, "zap", "Zap a wand"},
    {Action::wield, "wield", "Wield"},
    {Action::wear, "wear", "Wear"},
    {Action::put_on, "put_on", "Put on jewellery"},
    {Action::take_off, "take_off", "Take off"},
    {Action::strike, "strike", "Aim a blow"},
    {Action::fire, "fire", "Shoot"},
    {Action::cast, "cast", "Cast a spell"},
    {Action::veil, "veil", "Veil the lantern"},
    {Action::lure, "lure", "Leave it as a lure"},
    {Action::douse, "douse", "Throw water"},
    {Action::dig, "dig", "Dig"},
    {Action::shut, "shut", "Shut door, brazier"},
    {Action::orders, "orders", "Order allies"},
    {Action::skills, "skills", "Skill trees"},
    {Action::sheet, "sheet", "Your character"},
    {Action::discoveries, "discoveries", "Discoveries"},
    {Action::history, "history", "Message history"},
    {Action::hotbar_1, "hotbar_1", "Hotbar 1"},
    {Action::hotbar_2, "hotbar_2", "Hotbar 2"},
    {Action::hotbar_3, "hotbar_3", "Hotbar 3"},
    {Action::hotbar_4, "hotbar_4", "Hotbar 4"},
    {Action::hotbar_5, "hotbar_5", "Hotbar 5"},
    {Action::hotbar_6, "hotbar_6", "Hotbar 6"},
    {Action::hotbar_7, "hotbar_7", "Hotbar 7"},
    {Action::hotbar_8, "hotbar_8", "Hotbar 8"},
    {Action::help, "help", "Help"},
    {Action::options, "options", "Options and keys"},
    {Action::leave, "leave", "Leave for now"},
    {Action::give_up, "give_up", "Give up for good"},
    {Action::none, "none", "Nothing"},
});

static_assert(content::is_in_order(action_table));

}  // namespace

const ActionKind& about(Action action) { return action_table[content::index(action)]; }

}  // namespace gloam::ui
