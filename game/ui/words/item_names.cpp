#include "game/ui/words/item_names.hpp"

#include <algorithm>

#include "game/content/items/make_up.hpp"
#include "game/rules/state/hero.hpp"
#include "game/ui/words/text.hpp"

namespace gloam::ui {
namespace {

using content::Category;

constexpr int letters_in_alphabet = 26;

/// The head of "pair of boots" is its first word, and of "hawk ring" its last.
std::string plural_of_item(std::string_view name) {
  using Ending = std::array<std::string_view, 2>;
  constexpr std::array<Ending, 7> endings{{{"staff", "staves"},
                                           {"knife", "knives"},
                                           {"loaf", "loaves"},
                                           {"tooth", "teeth"},
                                           {"s", "ses"},
                                           {"ch", "ches"},
                                           {"", "s"}}};
  const std::string_view head = name.substr(0, name.find(" of "));
  const auto& [one, many] =
      *std::find_if(endings.begin(), endings.end(),
                    [&](const Ending& ending) { return head.ends_with(ending[0]); });
  return fill("{}{}{}", {head.substr(0, head.size() - one.size()), many, name.substr(head.size())});
}

std::string quality_prefix(const content::Stack& stack) {
  return stack.quality == 0 ? "" : fill(stack.quality > 0 ? "+{} " : "{} ", {stack.quality});
}

/// "iron sword", "pair of felt slippers".
std::string base_in_material(const content::Stack& stack) {
  constexpr std::string_view pair = "pair of ";
  std::string name(about(stack.kind).name);
  if (stack.material != content::Material::usual) {
    name.insert(name.starts_with(pair) ? pair.size() : 0,
                fill("{} ", {about(stack.material).name}));
  }
  return name;
}

std::string gear_name(const rules::ItemFace& face) {
  const content::Stack& stack = face.stack;
  const char* omen = stack.curse != content::Curse::none ? "cursed " : face.runed ? "runed " : "";
  std::string name = omen + quality_prefix(stack) + base_in_material(stack);
  if (stack.enchantment != content::Enchantment::none) {
    name += fill(" of {}", {about(stack.enchantment).name});
  }
  return name;
}

std::string magic_name(const rules::ItemFace& face) {
  constexpr std::array<std::string_view, content::greatest_strength + 1> strengths{
      "", "good ", "strong ", "potent ", "peerless "};
  const std::string_view noun = about(face.category).name;
  if (!face.known) {
    return fill("{} {}", {look_name(face.category, face.look), noun});
  }
  return fill("{}{} of {}", {strengths[face.stack.strength], noun, about(face.stack.kind).name});
}

/// "an" goes by sound: "an hourglass", and "a +1" as in "a plus one".
bool starts_with_vowel_sound(std::string_view name) {
  return name.find_first_of("aeiouAEIOU") == 0 || name.starts_with("hour");
}

}  // namespace

std::string item_name(const rules::ItemFace& face) {
  const content::Stack& stack = face.stack;
  if (face.category == Category::gold) {
    return fill("{} gold", {stack.count});
  }
  if (face.category == Category::relic) {
    return fill("the {}", {about(stack.kind).name});
  }
  if (stack.artefact != content::Artefact::none) {
    return fill("{} ({}{}{})",
                {about(stack.artefact).name, stack.curse == content::Curse::none ? "" : "cursed ",
                 quality_prefix(stack), about(stack.kind).name});
  }
  std::string name = is_gear(face.category)     ? gear_name(face)
                     : has_looks(face.category) ? magic_name(face)
                                                : std::string(about(stack.kind).name);
  if (stack.count > 1) {
    name = fill("{} {}", {stack.count, plural_of_item(name)});
  }
  if (face.category == Category::wand && face.known) {
    name += fill(" ({})", {stack.charges});
  }
  return name;
}

std::string an_item(const rules::ItemFace& face) {
  std::string name = item_name(face);
  if (face.stack.count > 1 || face.category == Category::gold || face.category == Category::relic ||
      face.stack.artefact != content::Artefact::none) {
    return name;
  }
  return (starts_with_vowel_sound(name) ? "an " : "a ") + name;
}

content::Colour item_colour(const rules::ItemFace& face) {
  constexpr content::Colour cursed = 203;
  constexpr content::Colour artefact = 214;
  constexpr content::Colour runed = 177;
  constexpr std::array<content::Colour, content::best_quality - content::worst_quality + 1>
      by_quality{137, 144, 252, 151, 114, 75, 87};
  if (face.stack.artefact != content::Artefact::none) {
    return artefact;
  }
  if (face.stack.curse != content::Curse::none) {
    return cursed;
  }
  if (!is_gear(face.category)) {
    return about(face.category).colour;
  }
  return face.runed ? runed
                    : by_quality[std::clamp<int>(face.stack.quality, content::worst_quality,
                                                 content::best_quality) -
                                 content::worst_quality];
}

char slot_letter(int slot) {
  return static_cast<char>(slot < letters_in_alphabet ? 'a' + slot
                                                      : 'A' + slot - letters_in_alphabet);
}

std::optional<int> slot_of_letter(char letter) {
  static_assert(rules::pack_size == 2 * letters_in_alphabet);
  if (letter >= 'a' && letter <= 'z') {
    return letter - 'a';
  }
  if (letter >= 'A' && letter <= 'Z') {
    return letter - 'A' + letters_in_alphabet;
  }
  return std::nullopt;
}

std::string_view slot_name(content::Slot slot) {
  constexpr std::array<std::string_view, content::index(content::Slot::none) + 1> names{
      "main hand", "off hand", "ranged", "lantern", "head", "neck", "body",
      "back",      "arms",     "hands",  "legs",    "feet", "ring", "pack"};
  return names[content::index(slot)];
}

}  // namespace gloam::ui
