#include "game/content/items/make_up.hpp"
#include "game/content/items/stack.hpp"
#include "game/content/magic/skill.hpp"
#include "game/ui/help/listing.hpp"
#include "game/ui/help/lists.hpp"
#include "game/ui/words/descriptions.hpp"
#include "game/ui/words/item_names.hpp"

namespace gloam::ui {
namespace {

constexpr std::array<std::string_view, content::count_of<content::Category>> category_headings{
    "Weapons",
    "Slings and bows",
    "Shields",
    "Armour",
    "Rings and amulets",
    "Lanterns",
    "Potions",
    "Scrolls",
    "Wands",
    "Primers",
    "Food",
    "Gold",
    "A flask of oil",
    "A lantern of the dead",
    "The ember"};

void add_changed_rules(Listing& page, const content::Attributes& grants) {
  if (const std::string rules = rules_changed_by(grants); !rules.empty()) {
    page.more(rules);
  }
}

content::Attributes sum_of(const content::Grants& grants) {
  content::Attributes sum;
  sum.add(grants);
  return sum;
}

void add_item_kind(Listing& page, const content::ItemKind& kind) {
  const content::CategoryKind& category = about(kind.category);
  const std::string name = has_looks(kind.category) ? fill("{} of {}", {category.name, kind.name})
                                                    : std::string(kind.name);
  std::string facts = fill("from depth {}", {kind.level});
  if (kind.two_handed) {
    add_to_list(facts, "two hands");
  } else if (kind.category == content::Category::armour) {
    add_to_list(facts, slot_name(kind.slot));
  }
  if (kind.needs) {
    add_to_list(facts, "needs a skill");
  }
  page.entry(category.symbol, fill("{} ({})", {name, facts}), kind.description);
  page.more(capitalised(is_gear(kind.category) ? describe(kind.grants) : describe(kind.use, 100)) +
            ".");
  add_changed_rules(page, sum_of(kind.grants));
}

void add_item_kinds(Listing& page, bool gear) {
  for (const content::Category category : content::all<content::Category>) {
    if (is_gear(category) != gear || category >= content::Category::gold) {
      continue;
    }
    page.heading(category_headings[content::index(category)]);
    for (const content::Item item : content::all<content::Item>) {
      if (about(item).category == category) {
        add_item_kind(page, about(item));
      }
    }
  }
}

std::string grants_and_loan(std::string grants, std::optional<content::Skill> lent) {
  if (lent) {
    add_to_list(grants, fill("lends the skill {}", {about(*lent).name}));
  }
  return grants + ".";
}

void add_material(Listing& page, const content::MaterialKind& kind) {
  constexpr std::array<std::string_view, 5> stuffs{"", "metal", "wood", "hide", "cloth"};
  std::string text = fill("{}%, weight {}%", {kind.percent, kind.weight_percent});
  if (!kind.on_arms.empty()) {
    text += "; as a weapon, " + describe(kind.on_arms);
  }
  if (!kind.on_armour.empty()) {
    text += "; as armour, " + describe(kind.on_armour);
  }
  page.entry(fill("{} ({})", {kind.name, stuffs[content::index(kind.stuff)]}), text + ".");
}

}  // namespace

std::vector<std::string> list_item_symbols() {
  Listing page;
  page.heading("Things");
  for (const content::Category category : content::all<content::Category>) {
    page.entry(about(category).symbol, category_headings[content::index(category)], "");
  }
  return std::move(page).lines();
}

std::vector<std::string> list_gear() {
  Listing page;
  page.paragraph("These are the numbers of a plain piece, before material and quality.");
  add_item_kinds(page, true);
  return std::move(page).lines();
}

std::vector<std::string> list_supplies() {
  Listing page;
  page.paragraph(
      "Deeper down, whatever harms, heals, shields or summons is found stronger: good, strong, "
      "potent and "
      "peerless each add half as much again as these numbers.");
  add_item_kinds(page, false);
  return std::move(page).lines();
}

std::vector<std::string> list_make_up() {
  Listing page;
  page.heading("Materials");
  page.paragraph("A material scales a weapon's damage and spell power, or armour's stamina.");
  for (const content::Material material : content::all<content::Material>) {
    if (material != content::Material::usual) {
      add_material(page, about(material));
    }
  }
  page.heading("Enchantments");
  for (const content::Enchantment enchantment : content::all<content::Enchantment>) {
    if (const auto& kind = about(enchantment); enchantment != content::Enchantment::none) {
      page.entry(fill("of {}", {kind.name}), grants_and_loan(describe(kind.grants), kind.lends));
      add_changed_rules(page, sum_of(kind.grants));
    }
  }
  page.heading("Curses");
  for (const content::Curse curse : content::all<content::Curse>) {
    if (const auto& kind = about(curse); curse != content::Curse::none) {
      page.entry(kind.name, fill("{}; but {}. {}",
                                 {describe(kind.drawback), describe(kind.gift), kind.description}));
    }
  }
  return std::move(page).lines();
}

std::vector<std::string> list_artefacts() {
  Listing page;
  page.paragraph("There is one of each in the world, and no descent turns up them all.");
  page.heading("Artefacts, from the shallowest");
  for (const content::Artefact artefact : content::all<content::Artefact>) {
    if (artefact == content::Artefact::none) {
      continue;
    }
    const content::Stack stack = make_artefact(artefact);
    const rules::ItemFace face{.stack = stack, .category = stack.category(), .known = true};
    page.entry(about(face.category).symbol, item_name(face), about(artefact).description);
    page.more(capitalised(grants_and_loan(describe(attributes_of(stack)), skill_lent_by(stack))));
    add_changed_rules(page, attributes_of(stack));
  }
  return std::move(page).lines();
}

}  // namespace gloam::ui
