#include "game/content/creatures/background.hpp"

namespace gloam::content {
namespace {

using enum Attribute;

constexpr auto background_table = std::to_array<BackgroundKind>({
    {.id = Background::watchman,
     .name = "Watchman",
     .how_it_plays = "Stands in the light and outlasts them.",
     .grants =
         {{health, 6}, {stamina, 6}, {attack, 1}, {defence, 1}, {strength, 2}, {lit_defence, 2}},
     .skills = {Skill::swordplay, Skill::toughness},
     .kit = {Item::sword, Item::buckler, Item::jerkin, Item::lantern, Item::healing, Item::ration,
             Item::ration}},
    {.id = Background::lamplighter,
     .name = "Lamplighter",
     .how_it_plays = "Makes oil last, strikes first, and fears the dark.",
     .grants = {{health, 8},
                {stamina, 6},
                {attack, 2},
                {defence, 2},
                {damage, 1},
                {oil_use, -25},
                {dread, 25}},
     .skills = {Skill::bright_wick, Skill::sunbeam},
     .kit = {Item::spear, Item::jerkin, Item::lantern, Item::healing, Item::sunburst, Item::ration,
             Item::ration}},
    {.id = Background::poacher,
     .name = "Poacher",
     .how_it_plays = "Veils the lantern and kills what has not noticed.",
     .grants = {{attack, 1}, {defence, 1}, {alertness, 1}, {dread, -30}, {oil_use, 25}},
     .skills = {Skill::soft_step, Skill::marksman},
     .kit = {Item::dagger, Item::sling, Item::jerkin, Item::cloak, Item::lantern, Item::healing,
             Item::slumber, Item::escape, Item::ration, Item::ration}},
    {.id = Background::hedge_mage,
     .name = "Hedge mage",
     .how_it_plays = "Casts one spell while the other recharges.",
     .grants = {{health, 6}, {stamina, 4}, {mana, 12}, {defence, 3}, {recharge, 1}, {power, 10}},
     .skills = {Skill::spark, Skill::firebolt, Skill::mana_shield},
     .kit = {Item::staff, Item::robe, Item::lantern, Item::healing, Item::clarity, Item::blinking,
             Item::ration, Item::ration}},
    {.id = Background::ice_cutter,
     .name = "Ice cutter",
     .how_it_plays = "Freezes them from the dark, and shatters them.",
     .grants = {{health, 6},
                {stamina, 2},
                {attack, 2},
                {defence, 2},
                {damage, 1},
                {strength, 2},
                {dread, -15}},
     .skills = {Skill::frost_shard, Skill::toughness},
     .kit = {Item::pick, Item::jerkin, Item::mittens, Item::lantern, Item::healing, Item::downpour,
             Item::ration, Item::ration}},
});

constexpr auto people_table = std::to_array<PeopleKind>({
    {.id = People::lastlighter,
     .name = "Lastlighter",
     .how_it_plays = "Hardy townsfolk, who rest well and pay less.",
     .grants = {{health, 4}, {recovery, 25}, {haggling, 10}},
     .mother_tongue = Language::cant},
    {.id = People::delver,
     .name = "Delver",
     .how_it_plays = "Strong and loud, and digs with bare hands.",
     .grants = {{strength, 5}, {tunnelling, 1}, {noise, 1}},
     .mother_tongue = Language::delvish},
    {.id = People::fenfolk,
     .name = "Fenfolk",
     .how_it_plays = "Quiet swimmers, proof against venom, soon thirsty.",
     .grants = {{swimming, 1}, {resist_poison, 50}, {noise, -1}, {thirst, 40}},
     .mother_tongue = Language::fennish},
    {.id = People::barrowkin,
     .name = "Barrowkin",
     .how_it_plays = "Frail, but sees in the dark and eats little.",
     .grants = {{dark_sight, 1}, {resist_drain, 30}, {appetite, -30}, {health, -4}, {dread, 25}},
     .mother_tongue = Language::barrow},
});

constexpr std::size_t longest_way_of_playing = 52;

static_assert(is_in_order(background_table));
static_assert(is_in_order(people_table));
static_assert(every_row(background_table, [](const BackgroundKind& kind) {
  return kind.how_it_plays.size() <= longest_way_of_playing && kind.kit.contains(Item::lantern) &&
         kind.kit.contains(Item::ration);
}));
static_assert(every_row(people_table, [](const PeopleKind& kind) {
  return kind.how_it_plays.size() <= longest_way_of_playing;
}));

}  // namespace

const BackgroundKind& about(Background background) { return background_table[index(background)]; }

const PeopleKind& about(People people) { return people_table[index(people)]; }

}  // namespace gloam::content
