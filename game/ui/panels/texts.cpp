#include "game/ui/panels/texts.hpp"

#include "game/ui/panels/pages.hpp"
#include "game/ui/words/descriptions.hpp"
#include "game/ui/words/examine.hpp"
#include "game/ui/words/item_names.hpp"
#include "game/ui/words/names.hpp"
#include "game/ui/words/text.hpp"

namespace gloam::ui {
namespace {

using content::Attribute;

constexpr int label_width = 13;

/// Adds text that hangs from a label, unless there is none.
void add_labelled(std::vector<Message>& lines, std::string label, const std::string& text,
                  int width) {
  if (!text.empty()) {
    for (const std::string& line : wrapped(text, width - label_width)) {
      lines.push_back({padded(std::move(label), label_width) + line});
      label = "";
    }
  }
}

std::vector<Message> sheet_figures(const rules::View& view) {
  constexpr int figure_width = 19;
  const rules::Actor& self = view.self();
  std::vector<Message> lines;
  const auto add = [&](std::initializer_list<std::string> figures) {
    lines.emplace_back();
    for (const std::string& figure : figures) {
      lines.back().text += padded(figure, figure_width);
    }
  };
  add({fill("Shield {}/{}", {self.shield, self[Attribute::shield]}),
       fill("Stamina {}/{}", {self.stamina, self[Attribute::stamina]}),
       fill("Health {}/{}", {self.health, self[Attribute::health]}),
       fill("Mana {}/{}", {view.mana(), view.most_mana()})});
  add({fill("Attack {}", {self[Attribute::attack]}), fill("Defence {}", {self[Attribute::defence]}),
       "Damage " + damage_range(self[Attribute::damage]), fill("Leak {}%", {view.leak_percent()})});
  add({fill("Speed {}%", {self.speed()}),
       fill("Weight {} of {}", {self[Attribute::weight], self[Attribute::strength]}),
       fill("Sight {}", {self.sight_radius()}), fill("Lantern {}", {view.lantern_radius()})});
  add({fill("Gold {}", {view.gold()}), fill("Skill points {}", {view.points()}),
       fill("Food {} turns", {view.food_turns()}),
       fill("Flask {} of {}", {view.water(), rules::full_flask})});
  lines.emplace_back();
  return lines;
}

/// Returns the attributes that are not already shown as figures or resistances.
content::Attributes other_attributes(const rules::Actor& self) {
  content::Attributes others = self.attributes;
  for (const Attribute shown :
       {Attribute::shield, Attribute::stamina, Attribute::health, Attribute::mana,
        Attribute::attack, Attribute::defence, Attribute::damage, Attribute::speed,
        Attribute::weight, Attribute::strength, Attribute::alertness, Attribute::light}) {
    others.add(shown, -others[shown]);
  }
  for (const content::DamageType type : content::all<content::DamageType>) {
    others.add(resistance_to(type), -others[resistance_to(type)]);
  }
  return others;
}

/// What `words` says of each member of an enumeration, where it says anything.
template <typename Id, typename Words>
std::string list_each(Words words) {
  std::string list;
  for (const Id id : content::all<Id>) {
    if (const std::string part = words(id); !part.empty()) {
      add_to_list(list, part);
    }
  }
  return list;
}

std::string demon_words(const rules::View& view) {
  const content::Demon& demon = view.demon();
  if (demon.strength == 0) {
    return "";
  }
  const content::DemonShape& shape = shape_of(demon);
  return fill(
      "{}, {} of strength {}: {}. It lends you {}, and makes your {} slot useless. "
      "It feeds on {}, and will wait {}. It leaves {} further on.",
      {name_of(demon), with_article(shape.name), demon.strength, describe(attributes_of(demon)),
       about(shape.spell).name, slot_name(shape.displaces), meal_of(demon.appetite),
       counted(view.demon_patience(), "turn"), counted(view.demon_floors(), "floor")});
}

std::vector<Message> sheet_lines(const rules::View& view, int width) {
  const rules::Actor& self = view.self();
  std::vector<Message> lines = sheet_figures(view);
  const auto add = [&](const char* label, const std::string& text) {
    add_labelled(lines, label, text, width);
  };
  const std::string resistances = list_each<content::DamageType>([&](content::DamageType type) {
    const int percent = self.resistance(type);
    return percent == 0
               ? ""
               : fill(percent < self[resistance_to(type)] ? "{} {}% (the limit)" : "{} {}%",
                      {name_of(type), percent});
  });
  add("Resistances", resistances.empty() ? "none" : resistances);
  add("Attributes", describe(other_attributes(self)));
  add("Languages", list_each<content::Language>([&](content::Language language) {
        return fill("{} {}", {name_of(language), view.knowledge_of(language)});
      }));
  add("Skills", list_each<content::Skill>([&](content::Skill skill) {
        return std::string(view.has_skill(skill) ? about(skill).name : "");
      }));
  add("Demon", demon_words(view));
  for (const rules::Bounty& bounty : view.bounties()) {
    if (bounty.state == rules::BountyState::taken) {
      add("Bounty",
          panels::bounty_terms(bounty) + (bounty.errand == rules::BountyGoal::hurry
                                              ? ""
                                              : fill(" ({} of {})", {bounty.done, bounty.wanted})));
    }
  }
  for (const content::Status status : content::all<content::Status>) {
    if (self.has(status)) {
      add_labelled(lines, capitalised(std::string(about(status).name)),
                   std::string(about(status).description), width);
    }
  }
  const std::string slain = list_each<content::Monster>([&](content::Monster kind) {
    const int count = view.kills(kind);
    return count > 1 ? fill("{} x{}", {about(kind).name, count})
                     : std::string(count == 1 ? about(kind).name : "");
  });
  add("Slain", slain.empty() ? "nothing" : slain);
  return lines;
}

std::vector<Message> discovery_lines(const Session& session, int width) {
  std::vector<Message> lines;
  for (const content::Category category : content::all<content::Category>) {
    if (!has_looks(category)) {
      continue;
    }
    lines.push_back({capitalised(std::string(about(category).name)), Tone::story});
    const auto kinds = [&](bool known) {
      return list_each<content::Item>([&](content::Item item) -> std::string {
        const rules::ItemFace face = session.world.face({.kind = item, .count = 1});
        const std::string_view name = about(item).name;
        const std::size_t of = name.find(" of ");
        return std::string(face.category != category || face.known != known
                               ? ""
                               : name.substr(of == std::string_view::npos ? 0 : of + 4));
      });
    };
    add_labelled(lines, "  Known", kinds(true), width);
    add_labelled(lines, "  Not yet", kinds(false), width);
  }
  return lines;
}

}  // namespace

std::vector<Message> text_of_page(const Session& session, Panel panel, int width) {
  if (panel == Panel::sheet) {
    return sheet_lines(session.view(), width);
  }
  if (panel == Panel::discoveries) {
    return discovery_lines(session, width);
  }
  std::vector<Message> paragraphs = describe_cell_fully(session.view(), session.interface.cursor);
  const auto item = session.view().floor().loot_at(session.interface.cursor);
  if (item && is_gear(item->category)) {
    paragraphs.push_back(panels::item_paragraphs(session.view(), *item).front());
  }
  return panels::lines_of(paragraphs, width);
}

}  // namespace gloam::ui
