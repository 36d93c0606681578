#include "game/ui/words/examine_monster.hpp"

#include <array>

#include "game/ui/words/descriptions.hpp"
#include "game/ui/words/examine.hpp"
#include "game/ui/words/names.hpp"
#include "game/ui/words/text.hpp"

namespace gloam::ui {
namespace {

using content::Attribute;
using content::Tactic;
using rules::Sighting;
using rules::View;

std::string monster_heading(const View& view, const Sighting& monster) {
  const rules::Actor& actor = view.examine(monster);
  std::string heading =
      fill("{}, {}. Can take {} damage. Speed {}%.",
           {capitalised(monster_name(monster.kind, monster.rank)), state_of(monster),
            actor.shield + actor.stamina + actor.health, actor.speed()});
  if (!monster.is_ally && monster.awareness != rules::Awareness::hunting) {
    heading += fill(" Notices: {}%.", {view.chance_to_be_noticed(monster)});
  }
  if (const auto words = view.parley(); words && words->listener == monster.handle) {
    constexpr std::array speeches{"Parley", "Bluff", "Command"};
    heading += fill(" {}: {}%.", {speeches.at(content::index(words->speech)), words->percent});
  }
  return heading;
}

std::string odds_both_ways(const View& view, const Sighting& monster) {
  std::string special;
  const auto mention = [&](Tactic tactic, rules::Blow blow, const char* name) {
    if (about(monster.kind).tactics.contains(tactic)) {
      const rules::Odds odds = view.odds_from(monster, blow);
      special += fill(", {} {}-{}", {name, odds.least, odds.most});
    }
  };
  mention(Tactic::shoot, rules::Blow::shot, "shot");
  mention(Tactic::rush, rules::Blow::charge, "charge");
  mention(Tactic::ambush, rules::Blow::charge, "pounce");
  mention(Tactic::wind_up, rules::Blow::crush, "crush");
  return fill("You hit {}. It hits {}{}.",
              {odds_text(view.odds_against(monster)), odds_text(view.odds_from(monster)), special});
}

/// "spark (2-6 lightning)".
std::string spell_threat(const View& view, const Sighting& monster, content::Spell spell) {
  const rules::Odds odds = view.odds_from(monster, spell);
  return odds.dice == 0 ? std::string(about(spell).name)
                        : fill("{} ({}-{} {})",
                               {about(spell).name, odds.least, odds.most, name_of(odds.type)});
}

/// "Label: list.", or nothing for an empty list.
std::string labelled(std::string_view label, const std::string& list) {
  return list.empty() ? "" : fill("{} {}. ", {label, list});
}

std::string spell_threats(const View& view, const Sighting& monster) {
  std::string list;
  for (const content::Spell spell : about(monster.kind).spells) {
    add_to_list(list, spell_threat(view, monster, spell));
  }
  const auto last_act = about(monster.kind).last_act;
  return labelled("Casts", list) +
         labelled("As it dies:", last_act ? spell_threat(view, monster, *last_act) : "");
}

std::string resistances_of(const rules::Actor& actor) {
  std::string strong;
  std::string weak;
  for (const content::DamageType type : content::all<content::DamageType>) {
    if (const int percent = actor.resistance(type); percent != 0) {
      add_to_list(percent > 0 ? strong : weak,
                  fill("{} {}%", {name_of(type), core::magnitude(percent)}));
    }
  }
  return labelled("Resists", strong) + labelled("Weak to", weak);
}

std::string statuses_of(const rules::Actor& actor) {
  std::string list;
  for (const content::Status status : content::all<content::Status>) {
    if (actor.has(status)) {
      add_to_list(list, about(status).name);
    }
  }
  return labelled("It is", list);
}

/// Leaves out the plain amounts, which the odds show, and the resistances.
std::string traits_of(const rules::Actor& actor) {
  content::Attributes traits;
  for (const Attribute attribute : content::all<Attribute>) {
    const bool is_resistance =
        attribute >= Attribute::resist_physical && attribute <= Attribute::resist_drain;
    if (attribute >= Attribute::light && !is_resistance) {
      traits.add(attribute, actor[attribute]);
    }
  }
  return labelled("Traits:", describe(traits));
}

void add_paragraph(std::vector<Message>& paragraphs, std::string text, Tone tone = Tone::plain) {
  text.erase(text.find_last_not_of(' ') + 1);
  if (!text.empty()) {
    paragraphs.push_back({std::move(text), tone});
  }
}

void add_spells(std::vector<Message>& paragraphs, const View& view, const Sighting& monster) {
  const content::MonsterKind& kind = about(monster.kind);
  for (const content::Spell spell : kind.spells) {
    add_paragraph(
        paragraphs,
        fill("{} {}. {}", {about(spell).chanted ? "Chants for a turn, then casts" : "Casts",
                           spell_threat(view, monster, spell), about(spell).description}),
        Tone::warning);
  }
  if (kind.last_act) {
    add_paragraph(paragraphs,
                  fill("As it dies: {}. {}", {spell_threat(view, monster, *kind.last_act),
                                              about(*kind.last_act).description}),
                  Tone::warning);
  }
}

/// What the player's shots and spells would do to it.
std::string other_attacks(const View& view, const Sighting& monster) {
  std::string list;
  if (view.can_shoot(monster)) {
    list = "a shot " + odds_text(view.odds_against(monster, rules::Blow::shot));
  }
  for (int slot = 0; slot < view.spell_count(); ++slot) {
    const rules::SpellView spell = view.spell(slot);
    const rules::Odds odds = view.odds_against(monster, spell.working, spell.power_percent);
    if (odds.dice > 0) {
      add_to_list(list, fill("{} {}-{}", {about(spell.spell).name, odds.least, odds.most}));
    }
  }
  return labelled("You also have", list);
}

}  // namespace

std::vector<Message> describe_monster(const View& view, const Sighting& monster) {
  std::vector<Message> paragraphs{{monster_heading(view, monster), Tone::story}};
  if (!monster.is_ally) {
    add_paragraph(paragraphs, odds_both_ways(view, monster), Tone::warning);
  }
  const rules::Actor& actor = view.examine(monster);
  add_paragraph(paragraphs,
                labelled("Chanting", monster.chant ? std::string(about(*monster.chant).name) : "") +
                    spell_threats(view, monster) + statuses_of(actor) + resistances_of(actor) +
                    std::string(about(monster.kind).description));
  return paragraphs;
}

std::vector<Message> describe_monster_fully(const View& view, const Sighting& monster) {
  const content::MonsterKind& kind = about(monster.kind);
  const rules::Actor& actor = view.examine(monster);
  std::vector<Message> paragraphs{{monster_heading(view, monster), Tone::story}};
  add_paragraph(paragraphs, std::string(kind.description));
  if (monster.rank != content::Rank::common) {
    add_paragraph(paragraphs, fill("{}: {}", {capitalised(std::string(about(monster.rank).name)),
                                              about(monster.rank).description}));
  }
  if (!monster.is_ally) {
    add_paragraph(paragraphs, odds_both_ways(view, monster), Tone::warning);
    add_paragraph(paragraphs, other_attacks(view, monster), Tone::good);
  }
  add_spells(paragraphs, view, monster);
  add_paragraph(paragraphs, statuses_of(actor) + resistances_of(actor) + traits_of(actor));
  for (const Tactic tactic : kind.tactics) {
    if (tactic != Tactic::cast) {
      add_paragraph(paragraphs, std::string(about(tactic).description));
    }
  }
  add_paragraph(
      paragraphs,
      fill("Family: {}. Level {}; shield {}, stamina {}, health {}. ",
           {family_name(kind.family), actor.level, actor.shield, actor.stamina, actor.health}) +
          labelled("Speaks", kind.language ? std::string(name_of(*kind.language)) : ""),
      Tone::quiet);
  if (!monster.is_ally && !view.has_overcome(monster.kind)) {
    add_paragraph(
        paragraphs,
        "Slay it, or pass within three steps unnoticed: every second new kind earns a skill point.",
        Tone::good);
  }
  return paragraphs;
}

}  // namespace gloam::ui
