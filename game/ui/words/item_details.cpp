#include <algorithm>

#include "game/content/items/make_up.hpp"
#include "game/content/magic/skill.hpp"
#include "game/ui/words/descriptions.hpp"
#include "game/ui/words/item_names.hpp"
#include "game/ui/words/text.hpp"

namespace gloam::ui {
namespace {

using content::Attribute;

struct Figure {
  Attribute attribute;
  std::string_view pattern;
};

/// The numbers by which two pieces are most often told apart, most telling first.
constexpr std::array<Figure, 11> gear_figures{{{Attribute::damage, "dmg {}"},
                                               {Attribute::shot_damage, "shot {}"},
                                               {Attribute::light, "light {}"},
                                               {Attribute::stamina, "stam {}"},
                                               {Attribute::power, "power {}%"},
                                               {Attribute::attack, "att {}"},
                                               {Attribute::defence, "def {}"},
                                               {Attribute::shield, "shield {}"},
                                               {Attribute::mana, "mana {}"},
                                               {Attribute::aim, "aim {}"},
                                               {Attribute::noise, "noise {}"}}};

std::string first_figures(const content::Attributes& grants, int most) {
  std::string text;
  for (const auto& [attribute, pattern] : gear_figures) {
    const int amount = grants[attribute];
    if (amount != 0 && most-- > 0) {
      const bool is_roll = about(attribute).unit == content::Unit::dice && amount > 0;
      add_to_list(text, fill(pattern, {is_roll ? damage_range(amount)
                                               : fill(amount > 0 ? "+{}" : "{}", {amount})}));
    }
  }
  return text;
}

/// Names the piece's special property, where its figures do not show it.
std::string special_property_of(const content::Stack& stack) {
  if (const std::optional<content::Skill> skill = skill_lent_by(stack)) {
    return fill("lends {}", {about(*skill).name});
  }
  const content::Attributes all_told = attributes_of(stack);
  for (const content::Grants& grants :
       {about(stack.enchantment).grants, about(stack.kind).grants}) {
    for (const content::Grant& grant : grants) {
      const Attribute knack = grant.attribute;
      if (knack != Attribute::weight && knack != Attribute::hindrance &&
          knack != Attribute::shot_range && all_told[knack] != 0 &&
          std::ranges::find(gear_figures, knack, &Figure::attribute) == gear_figures.end()) {
        return describe(content::Grants{{knack, static_cast<std::int16_t>(all_told[knack])}});
      }
    }
  }
  return "";
}

std::string gear_summary(const content::Stack& stack) {
  // This is the width that a shop's list has room for.
  constexpr int widest = 34;
  const content::Attributes grants = attributes_of(stack);
  if (stack.category() == content::Category::jewellery) {
    const Attribute first = about(stack.kind).grants[0].attribute;
    std::string text = describe(content::Grants{{first, static_cast<std::int16_t>(grants[first])}});
    if (stack.enchantment != content::Enchantment::none && special_property_of(stack) != text) {
      add_to_list(text, special_property_of(stack));
    }
    return text;
  }
  const std::string knack = special_property_of(stack);
  if (knack.empty()) {
    return first_figures(grants, 3);
  }
  std::string text = first_figures(grants, 2);
  if (width_of(text) + 2 + width_of(knack) > widest) {
    text = first_figures(grants, 1);
  }
  add_to_list(text, knack);
  return text;
}

std::string how_it_is_worn(const content::ItemKind& kind) {
  std::string text = fill("Slot: {}.", {kind.two_handed ? "both hands" : slot_name(kind.slot)});
  for (const content::Skill skill : content::all<content::Skill>) {
    for (const content::Grant& grant : about(skill).grants) {
      if (grant.attribute == kind.needs) {
        return text + fill(" It needs the {} skill {}.",
                           {about(about(skill).school).name, about(skill).name});
      }
    }
  }
  return text;
}

std::vector<std::string> gear_details(const rules::ItemFace& face) {
  const content::Stack& stack = face.stack;
  const content::ItemKind& kind = about(stack.kind);
  const bool is_artefact = stack.artefact != content::Artefact::none;
  std::vector<std::string> paragraphs{
      std::string(is_artefact ? about(stack.artefact).description : kind.description)};
  if (const std::string grants = describe(attributes_of(stack)); !grants.empty()) {
    paragraphs.push_back(capitalised(grants) + ".");
  }
  if (const std::string rules = rules_changed_by(attributes_of(stack)); !rules.empty()) {
    // The rule comes first, since a shop has room for only a few lines.
    paragraphs.insert(paragraphs.begin(), rules);
  }
  paragraphs.push_back(how_it_is_worn(kind));
  if (const auto& enchantment = about(stack.enchantment); !enchantment.grants.empty()) {
    paragraphs.push_back(
        fill("Of these, its enchantment gives: {}.", {describe(enchantment.grants)}));
  }
  if (const std::optional<content::Skill> skill = skill_lent_by(stack)) {
    paragraphs.push_back(fill("While worn, it lends the skill {}. {}",
                              {about(*skill).name, describe(about(*skill))}));
  }
  if (stack.curse != content::Curse::none) {
    const content::CurseKind& curse = about(stack.curse);
    paragraphs.push_back(
        fill("The curse of {}: {}; but {}. {} Once worn, it sticks until the curse is lifted.",
             {curse.name, describe(curse.drawback), describe(curse.gift), curse.description}));
  } else if (face.runed) {
    paragraphs.emplace_back(
        "Its runes are an enchantment, a curse or both. Wearing it would tell, and so would a "
        "scroll of lore. A cursed piece cannot be taken off.");
  }
  return paragraphs;
}

}  // namespace

std::string rules_changed_by(const content::Attributes& grants) {
  std::string text;
  for (const Attribute attribute : content::all<Attribute>) {
    if (changes_a_rule(attribute) && grants[attribute] != 0) {
      text += fill("{}{}", {text.empty() ? "" : " ", about(attribute).description});
    }
  }
  return text;
}

std::string item_summary(const rules::ItemFace& face) {
  if (!face.known) {
    return "";
  }
  if (is_gear(face.category)) {
    return gear_summary(face.stack);
  }
  if (face.category == content::Category::oil) {
    return fill("{} turns of light", {rules::oil_in_a_flask});
  }
  // Show as many effects as fit. The shape and the rest are in the item's details.
  constexpr int widest = 42;
  content::Working shown;
  std::string text;
  for (const content::Effect& effect : about(face.stack.kind).use.effects) {
    shown.effects.push_back(effect);
    std::string longer = describe(shown, face.stack.power_percent());
    if (!text.empty() && width_of(longer) > widest) {
      break;
    }
    text = std::move(longer);
  }
  return text;
}

std::vector<std::string> item_details(const rules::ItemFace& face) {
  if (!face.known) {
    return {fill("You will know this kind of {} once you have used one, or read a scroll of lore.",
                 {about(face.category).name}),
            face.category == content::Category::wand
                ? "Aim it at an enemy, and not too near."
                : "Most are a help. A few have a price, or change you for good."};
  }
  if (is_gear(face.category)) {
    return gear_details(face);
  }
  const content::ItemKind& kind = about(face.stack.kind);
  std::vector<std::string> paragraphs{std::string(kind.description)};
  if (!kind.use.effects.empty()) {
    paragraphs.push_back(capitalised(describe(kind.use, face.stack.power_percent())) + ".");
  }
  for (std::string& sentence : describe_statuses(kind.use)) {
    paragraphs.push_back(std::move(sentence));
  }
  if (kind.category == content::Category::wand) {
    paragraphs.push_back(fill("Charges left: {}.", {face.stack.charges}));
  } else if (kind.category == content::Category::food) {
    paragraphs.emplace_back("You eat it when you are hungry, without being asked.");
  }
  return paragraphs;
}

}  // namespace gloam::ui
