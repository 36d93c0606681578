#include "game/ui/words/names.hpp"

#include "game/ui/words/text.hpp"

namespace gloam::ui {

using content::Attribute;
using content::Category;

std::string the(rules::Who who) {
  if (is_monster(who)) {
    return "the " + std::string(about(kind_of(who)).name);
  }
  return who == rules::Who::player ? "you" : "something";
}

std::string a_monster(content::Monster kind) {
  return about(kind).group == 0 ? the(rules::who_is(kind)) : with_article(about(kind).name);
}

std::string item_name(const rules::ItemFace& face, int count) {
  const std::string_view category = about(face.category).name;
  if (face.category == Category::gold) {
    return fill("{} gold", {count});
  }
  if (is_gear(face.category)) {
    const std::string_view name = about(face.kind()).name;
    return face.quality > 0 ? fill("+{} {}", {face.quality, name}) : std::string(name);
  }
  if (!is_consumable(face.category)) {
    return std::string(category);
  }
  const std::string number = count > 1 ? fill("{} ", {count}) : "";
  const std::string noun = std::string(category) + (count > 1 ? "s" : "");
  return face.known ? fill("{}{} of {}", {number, noun, about(face.kind()).name})
                    : fill("{}{} {}", {number, look_name(face.category, face.identity), noun});
}

std::string an_item(const rules::ItemFace& face, int count) {
  const bool takes_article = count == 1 && face.category < Category::gold;
  return takes_article ? with_article(item_name(face)) : item_name(face, count);
}

std::string item_numbers(const rules::ItemFace& face) {
  constexpr std::array<std::pair<Attribute, const char*>, 4> shown{{{Attribute::attack, "att"},
                                                                    {Attribute::defence, "def"},
                                                                    {Attribute::stamina, "stam"},
                                                                    {Attribute::shield, "shield"}}};
  if (!is_gear(face.category)) {
    return "";
  }
  const content::Attributes grants = attributes_of(face.kind(), face.quality);
  std::string text;
  if (grants[Attribute::damage] > 0) {
    text = "dmg " + damage_range(grants[Attribute::damage]);
  }
  for (const auto& [attribute, name] : shown) {
    if (const int amount = grants[attribute]; amount != 0) {
      add_to_list(text, fill("{} {}{}", {name, amount > 0 ? "+" : "", amount}));
    }
  }
  return text;
}

std::string_view item_description(const rules::ItemFace& face) {
  return face.known ? about(face.kind()).description : "Unknown until used. None does harm.";
}

std::string_view state_of(const rules::Sighting& monster) {
  if (monster.awareness == rules::Awareness::asleep) {
    return "asleep";
  }
  if (monster.awareness == rules::Awareness::wandering) {
    return "unaware";
  }
  if (monster.aim) {
    return "poised";
  }
  if (monster.afraid) {
    return "fleeing";
  }
  return monster.lurking ? "lurking" : "hunting";
}

std::string damage_range(int dice) { return fill("{}-{}", {dice, dice * rules::die_sides}); }

char slot_letter(int slot) { return static_cast<char>('a' + slot); }

}  // namespace gloam::ui
