#include "game/ui/records/dump_character.hpp"

#include "game/content/items/make_up.hpp"
#include "game/rules/knowledge/view.hpp"
#include "game/ui/words/descriptions.hpp"
#include "game/ui/words/item_names.hpp"
#include "game/ui/words/names.hpp"
#include "game/ui/words/text.hpp"

namespace gloam::ui {
namespace {

using content::Attribute;

void dump_list(DumpText& dump, std::string_view label, const std::string& list) {
  if (!list.empty()) {
    dump.line(fill("  {}: {}", {label, list}));
  }
}

void dump_attributes(DumpText& dump, const rules::View& view) {
  const rules::Actor& self = view.self();
  dump.heading("Attributes");
  dump.line(
      fill("  Shield {}/{}, stamina {}/{}, health {}/{}, mana {}/{}",
           {self.shield, self[Attribute::shield], self.stamina, self[Attribute::stamina],
            std::max(self.health, 0), self[Attribute::health], view.mana(), view.most_mana()}));
  dump.line(fill(
      "  Attack {}, defence {}, damage {}, speed {}%, noise {}",
      {self[Attribute::attack], self[Attribute::defence],
       damage_range(std::max(self[Attribute::damage], 1)), self.speed(), self[Attribute::noise]}));
  dump.line(fill("  Gold {}, food for {}, {} in the flask",
                 {view.gold(), counted(std::max(view.food_turns(), 0), "turn"),
                  counted(view.water(), "sip")}));

  content::Attributes rest = self.attributes;
  for (const Attribute shown : {Attribute::shield, Attribute::stamina, Attribute::health,
                                Attribute::mana, Attribute::attack, Attribute::defence,
                                Attribute::damage, Attribute::speed, Attribute::noise}) {
    rest.add(shown, -rest[shown]);
  }
  std::string resistances;
  for (const content::DamageType type : content::all<content::DamageType>) {
    add_to_list(resistances, fill("{} {}%", {name_of(type), self.resistance(type)}));
    rest.add(resistance_to(type), -rest[resistance_to(type)]);
  }
  dump_list(dump, "Resists", resistances);
  dump_list(dump, "Also", describe(rest));

  std::string statuses;
  for (const content::Status status : content::all<content::Status>) {
    if (self.has(status)) {
      add_to_list(statuses, about(status).name);
    }
  }
  dump_list(dump, "Statuses", statuses);
  if (const content::Demon& demon = view.demon(); demon.strength > 0) {
    dump.line(fill("  Host to {}, {} of strength {}",
                   {name_of(demon), with_article(shape_of(demon).name), demon.strength}));
  }
}

void dump_skills(DumpText& dump, const rules::World& world) {
  const rules::View view(world);
  dump.heading("Skills");
  for (const content::School school : content::all<content::School>) {
    std::string owned;
    for (const content::Skill skill : content::all<content::Skill>) {
      if (about(skill).school == school && view.has_skill(skill)) {
        add_to_list(owned, fill(world.hero().skills[content::index(skill)] ? "{}" : "{} (lent)",
                                {about(skill).name}));
      }
    }
    dump_list(dump, about(school).name, owned);
  }
  dump.line(fill("  {} unspent", {counted(view.points(), "point")}));
}

void dump_spells(DumpText& dump, const rules::View& view) {
  dump.heading("Spells");
  for (int slot = 0; slot < view.spell_count(); ++slot) {
    const rules::SpellView spell = view.spell(slot);
    const content::SpellKind& kind = about(spell.spell);
    dump.line(fill("  {} ({} mana{}): {}",
                   {capitalised(std::string(kind.name)), spell.cost, spell.sustained ? ", on" : "",
                    kind.is_sustained() ? describe(kind.sustains)
                                        : describe(spell.working, spell.power_percent)}));
  }
  if (view.spell_count() == 0) {
    dump.line("  None.");
  }
}

void dump_languages(DumpText& dump, const rules::View& view) {
  std::string known;
  for (const content::Language language : content::all<content::Language>) {
    add_to_list(known, fill("{} {}", {name_of(language), view.knowledge_of(language)}));
  }
  dump.heading("Languages");
  dump.line("  " + known);
}

void dump_bounties(DumpText& dump, const rules::View& view) {
  bool has_heading = false;
  for (const rules::Bounty& bounty : view.bounties()) {
    if (bounty.state == rules::BountyState::posted) {
      continue;
    }
    if (!std::exchange(has_heading, true)) {
      dump.heading("Bounties");
    }
    const char* state = bounty.state == rules::BountyState::paid     ? "paid"
                        : bounty.state == rules::BountyState::lapsed ? "lapsed"
                                                                     : "unfinished";
    dump.line(fill("  {}: {}", {capitalised(describe(bounty)), state}));
  }
}

void dump_stack(DumpText& dump, const rules::World& world, int slot) {
  const rules::Stack& stack = world.hero().pack[slot];
  const rules::ItemFace seen = world.face(stack);
  std::string notes = stack.worn ? fill(" ({})", {slot_name(stack.slot())}) : "";
  if (stack.curse != content::Curse::none) {
    notes += fill(" (curse of {})", {about(stack.curse).name});
  }
  if (!seen.known || seen.runed) {
    notes += " (never identified)";
  }
  dump.line(fill("  {}  {}{}",
                 {std::string(1, slot_letter(slot)), item_name(rules::true_face(stack)), notes}));
}

void dump_pack(DumpText& dump, const rules::World& world) {
  dump.heading("Equipment and pack");
  for (const bool worn : {true, false}) {
    for (int slot = 0; slot < rules::pack_size; ++slot) {
      if (const rules::Stack& stack = world.hero().pack[slot];
          stack.count > 0 && stack.worn == worn) {
        dump_stack(dump, world, slot);
      }
    }
  }
}

}  // namespace

void dump_character(DumpText& dump, const rules::World& world) {
  const rules::View view(world);
  dump_attributes(dump, view);
  dump_skills(dump, world);
  dump_spells(dump, view);
  dump_languages(dump, view);
  dump_bounties(dump, view);
  dump_pack(dump, world);
}

}  // namespace gloam::ui
