#include "game/content/creatures/background.hpp"
#include "game/content/magic/skill.hpp"
#include "game/content/magic/spell.hpp"
#include "game/ui/help/listing.hpp"
#include "game/ui/help/lists.hpp"
#include "game/ui/words/descriptions.hpp"
#include "game/ui/words/names.hpp"

namespace gloam::ui {
namespace {

void add_background(Listing& page, const content::BackgroundKind& kind) {
  std::string skills;
  for (const content::Skill skill : kind.skills) {
    add_to_list(skills, about(skill).name);
  }
  std::string gear;
  for (const content::Item item : kind.kit) {
    if (is_gear(about(item).category)) {
      add_to_list(gear, about(item).name);
    }
  }
  page.entry(kind.name, kind.how_it_plays);
  page.more(fill("{}. Knows {}. Wears {}.", {capitalised(describe(kind.grants)), skills, gear}));
}

void add_skill(Listing& page, const content::SkillKind& kind) {
  std::string facts = counted(kind.cost, "point");
  for (int each = 0; each < kind.needs.size(); ++each) {
    facts += fill(each == 0 ? ", after {}" : " or {}", {about(kind.needs[each]).name});
  }
  page.entry(fill("{} ({})", {kind.name, facts}), describe(kind));
}

void add_spell(Listing& page, const content::SpellKind& kind) {
  page.entry(
      fill(kind.is_sustained() ? "{} (reserves {} mana)" : "{} ({} mana)", {kind.name, kind.cost}),
      kind.description);
  page.more(
      capitalised(kind.is_sustained() ? describe(kind.sustains) : describe(kind.working, 100)) +
      ".");
}

}  // namespace

std::vector<std::string> list_characters() {
  Listing page;
  page.heading("Backgrounds");
  for (const content::Background background : content::all<content::Background>) {
    add_background(page, about(background));
  }
  page.heading("Peoples");
  for (const content::People people : content::all<content::People>) {
    const content::PeopleKind& kind = about(people);
    page.entry(kind.name, kind.how_it_plays);
    page.more(
        fill("{}. Speaks {}.", {capitalised(describe(kind.grants)), name_of(kind.mother_tongue)}));
  }
  return std::move(page).lines();
}

std::vector<std::string> list_skills() {
  Listing page;
  for (const content::School school : content::all<content::School>) {
    const content::SchoolKind& tree = about(school);
    page.heading(tree.name);
    page.paragraph(fill("{} It opposes {}. Every skill in it also gives {}.",
                        {tree.description, about(tree.opposite).name, describe(tree.per_node)}));
    for (const content::Skill skill : content::all<content::Skill>) {
      if (about(skill).school == school) {
        add_skill(page, about(skill));
      }
    }
  }
  return std::move(page).lines();
}

std::vector<std::string> list_spells() {
  std::array<bool, content::count_of<content::Spell>> taught{};
  Listing page;
  page.paragraph("These are the numbers at 100% power.");
  for (const content::School school : content::all<content::School>) {
    page.heading(about(school).name);
    for (const content::Skill skill : content::all<content::Skill>) {
      if (const auto spell = about(skill).teaches; spell && about(skill).school == school) {
        taught[content::index(*spell)] = true;
        add_spell(page, about(*spell));
      }
    }
  }
  page.heading("Of monsters and demons");
  for (const content::Spell spell : content::all<content::Spell>) {
    if (!taught[content::index(spell)]) {
      add_spell(page, about(spell));
    }
  }
  return std::move(page).lines();
}

std::vector<std::string> list_statuses() {
  Listing page;
  for (const bool harmful : {false, true}) {
    page.heading(harmful ? "Ills" : "Blessings");
    for (const content::Status status : content::all<content::Status>) {
      if (about(status).harmful == harmful) {
        page.entry(about(status).name, about(status).description);
      }
    }
  }
  return std::move(page).lines();
}

std::vector<std::string> list_attributes() {
  Listing page;
  page.paragraph("Skills, gear, peoples and statuses all grant these, and they add up.");
  page.heading("Attributes");
  for (const content::Attribute attribute : content::all<content::Attribute>) {
    page.entry(about(attribute).name, about(attribute).description);
  }
  return std::move(page).lines();
}

}  // namespace gloam::ui
