#include "game/ui/words/examine.hpp"

#include "game/rules/combat/harm.hpp"
#include "game/ui/words/names.hpp"
#include "game/ui/words/text.hpp"

namespace gloam::ui {
namespace {

using content::Attribute;

std::string odds_text(const rules::Odds& odds) {
  return fill("{}% for {}{}", {odds.percent, damage_range(odds.dice),
                               odds.type == content::DamageType::fire ? " fire" : ""});
}

std::string special_blows(const rules::View& view, const rules::Sighting& monster) {
  using content::Tactic;
  std::string text;
  const auto mention = [&](Tactic tactic, rules::Blow blow, const char* name) {
    if (about(monster.kind).tactics.contains(tactic)) {
      text += fill(", {} {}", {name, damage_range(view.odds_from(monster, blow).dice)});
    }
  };
  mention(Tactic::shoot, rules::Blow::shot, "shot");
  mention(Tactic::rush, rules::Blow::charge, "charge");
  mention(Tactic::ambush, rules::Blow::charge, "pounce");
  mention(Tactic::wind_up, rules::Blow::crush, "crush");
  return text;
}

std::vector<Message> describe_monster(const rules::View& view, const rules::Sighting& monster) {
  const rules::Actor& actor = view.examine(monster);
  std::string heading = fill("{}, {}. Can take {} more damage. Speed {}%.",
                             {capitalised(std::string(about(monster.kind).name)), state_of(monster),
                              actor.shield + actor.stamina + actor.health, actor.speed()});
  if (monster.awareness != rules::Awareness::hunting) {
    heading += fill(" Notices: {}%.", {view.chance_to_be_noticed(monster)});
  }
  return {{heading, Tone::story},
          {fill("You hit {}. It hits {}{}.",
                {odds_text(view.odds_against(monster)), odds_text(view.odds_from(monster)),
                 special_blows(view, monster)}),
           Tone::warning},
          {std::string(about(monster.kind).description)}};
}

std::vector<Message> describe_self(const rules::View& view) {
  const rules::Actor& self = view.self();
  return {{fill("You, a {}.", {about(view.background()).name}), Tone::story},
          {fill("Attack {}, defence {}, damage {}, speed {}%, noise {}.",
                {self[Attribute::attack], self[Attribute::defence],
                 damage_range(self[Attribute::damage]), self.speed(), self[Attribute::noise]})},
          {fill("At this stamina, {}% of a blow leaks through to your health.",
                {rules::leak_percent(self)})}};
}

}  // namespace

std::vector<Message> describe_cell(const rules::View& view, core::Point cell) {
  if (cell == view.self().at) {
    return describe_self(view);
  }
  if (const auto monster = view.monster_at(cell)) {
    return describe_monster(view, *monster);
  }
  if (const auto loot = view.loot_at(cell)) {
    return {{capitalised(an_item(loot->face, loot->count)) + ".", Tone::story},
            {std::string(item_description(loot->face))},
            {item_numbers(loot->face)}};
  }
  const auto terrain = view.terrain(cell);
  if (!terrain) {
    return {{"You have not seen this place.", Tone::quiet}};
  }
  constexpr std::array light{"in darkness", "dimly lit", "lit", "brightly lit"};
  return {
      {fill("{}, {}.", {capitalised(std::string(about(*terrain).name)),
                        view.visible().contains(cell) ? light[content::index(view.brightness(cell))]
                                                      : "as you remember it"}),
       Tone::story},
      {std::string(about(*terrain).description)}};
}

}  // namespace gloam::ui
