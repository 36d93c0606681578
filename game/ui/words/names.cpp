#include "game/ui/words/names.hpp"

#include "game/ui/words/text.hpp"

namespace gloam::ui {

std::string the(rules::Who who, bool is_ally) {
  if (is_companion(who)) {
    return fill("player {}", {seat_of(who) + 1});
  }
  if (!is_monster(who)) {
    return who == rules::Who::player ? "you" : "something";
  }
  const content::MonsterKind& kind = about(kind_of(who));
  return (kind.proper_name ? "" : is_ally ? "your " : "the ") + std::string(kind.name);
}

std::string monster_name(content::Monster kind, content::Rank rank) {
  const std::string_view name = about(kind).name;
  if (rank == content::Rank::common) {
    return std::string(name);
  }
  return rank == content::Rank::matron ? fill("{} {}", {name, about(rank).name})
                                       : fill("{} {}", {about(rank).name, name});
}

std::string a_monster(content::Monster kind, content::Rank rank) {
  std::string name = monster_name(kind, rank);
  if (about(kind).proper_name && rank == content::Rank::common) {
    return name;
  }
  return about(kind).unique ? "the " + name : with_article(name);
}

std::string the_place(content::Place place) {
  return (place == content::Place::lastlight ? "" : "the ") + std::string(about(place).name);
}

std::string floor_name(content::Mode mode, content::FloorId floor) {
  const int depth = stage_of(mode, floor).depth;
  return depth == 0 ? the_place(floor.place)
                    : fill("{}, depth {}", {the_place(floor.place), depth});
}

std::string_view state_of(const rules::Sighting& monster) {
  if (monster.is_ally) {
    return "ally";
  }
  if (monster.poise != rules::PreparedAttack::none) {
    return monster.poise == rules::PreparedAttack::spell ? "chanting" : "poised";
  }
  if (monster.afraid) {
    return "fleeing";
  }
  switch (monster.awareness) {
    case rules::Awareness::asleep:
      return "asleep";
    case rules::Awareness::wandering:
      return "unaware";
    case rules::Awareness::searching:
      return "curious";
    default:
      return monster.lurking ? "lurking" : "hunting";
  }
}

std::string_view family_name(content::Family family) {
  constexpr std::array<std::string_view, content::count_of<content::Family>> names{
      "beast", "folk", "undead", "demon", "construct", "idea"};
  return names[content::index(family)];
}

std::string_view meal_of(content::Appetite appetite) {
  constexpr std::array<std::string_view, content::count_of<content::Appetite>> meals{
      "blood, which any kill gives", "gold, which it takes from your purse",
      "flame, which it takes from a fire or brazier beside you",
      "flesh, which it takes from your rations"};
  return meals[content::index(appetite)];
}

std::string counted(int count, std::string_view noun) {
  return fill("{} {}{}", {count, noun, count == 1 ? "" : "s"});
}

}  // namespace gloam::ui
