#include "game/ui/words/examine.hpp"

#include <algorithm>

#include "game/content/story/person.hpp"
#include "game/ui/words/descriptions.hpp"
#include "game/ui/words/examine_monster.hpp"
#include "game/ui/words/item_names.hpp"
#include "game/ui/words/names.hpp"
#include "game/ui/words/speech.hpp"
#include "game/ui/words/text.hpp"

namespace gloam::ui {
namespace {

using content::Attribute;
using content::Terrain;
using Paragraphs = std::vector<Message>;

Paragraphs describe_self(const rules::View& view) {
  const rules::Actor& self = view.self();
  std::string who = fill("You: {} {}", {about(view.people()).name, about(view.background()).name});
  if (view.demon().strength > 0) {
    who += fill(", in the shape of {}, {}",
                {name_of(view.demon()), with_article(shape_of(view.demon()).name)});
  }
  Paragraphs paragraphs{
      {who + ".", Tone::story},
      {fill(
          "Attack {}, defence {}, damage {}, speed {}%, noise {}. {}% of a blow leaks to health.",
          {self[Attribute::attack], self[Attribute::defence], damage_range(self[Attribute::damage]),
           self.speed(), self[Attribute::noise], view.leak_percent()})}};
  for (const content::Status status : content::all<content::Status>) {
    if (self.has(status)) {
      const content::StatusKind& kind = about(status);
      paragraphs.push_back({fill("{}: {}", {capitalised(std::string(kind.name)), kind.description}),
                            kind.harmful ? Tone::warning : Tone::good});
    }
  }
  return paragraphs;
}

Paragraphs describe_loot(const rules::ItemFace& face) {
  Paragraphs paragraphs{{capitalised(an_item(face)) + ".", Tone::story}};
  for (std::string& detail : item_details(face)) {
    paragraphs.push_back({std::move(detail)});
  }
  return paragraphs;
}

Paragraphs describe_exit(const rules::View& view, const rules::ExitView& exit, Terrain terrain) {
  const content::PlaceKind& place = about(exit.to.place);
  Paragraphs paragraphs{{fill("{} to {}.", {capitalised(std::string(about(terrain).name)),
                                            floor_name(view.mode(), exit.to)}),
                         Tone::story}};
  if (exit.refusal == rules::Refusal::no_way_back) {
    return {{"The way you came. There is no going back.", Tone::story}};
  }
  if (view.mode() == content::Mode::tutorial) {
    return {{"Stairs out of the yard. Take them to finish your training.", Tone::story}};
  }
  if (exit.to.place != view.place()) {
    paragraphs.push_back({capitalised(std::string(place.summary)) + "."});
  }
  if (exit.refusal == rules::Refusal::way_sealed) {
    paragraphs.push_back({"It is sealed: you chose the other way.", Tone::warning});
  } else if (exit.refusal == rules::Refusal::needs_ember) {
    paragraphs.push_back({"It opens only to the ember.", Tone::warning});
  } else if (place.role == content::Role::delve) {
    paragraphs.push_back({"A side delve: it vanishes once you leave it.", Tone::warning});
  } else if (exit.way == rules::Way::onward &&
             floors_after(view.mode(), view.floor().id()).size() > 1) {
    paragraphs.push_back({"Going this way seals the other stairs.", Tone::warning});
  } else {
    paragraphs.push_back({std::string(about(terrain).description), Tone::quiet});
  }
  return paragraphs;
}

Paragraphs describe_person(const content::PersonKind& person) {
  std::string wares;
  const auto add = [&](content::Category category) {
    if (wares.find(about(category).name) == std::string::npos) {
      add_to_list(wares, about(category).name);
    }
  };
  std::ranges::for_each(person.sells, add);
  for (const content::Item staple : person.staples) {
    add(about(staple).category);
  }
  if (person.sells_oil()) {
    add(content::Category::oil);
  }
  Paragraphs paragraphs{{capitalised(std::string(person.name)) + ".", Tone::story}};
  if (person.trade == content::Trade::healer) {
    paragraphs.push_back({"Heals, for a price."});
  } else if (person.trade == content::Trade::guild) {
    paragraphs.push_back({"Posts bounties, which pay in gold and skill points."});
  }
  if (!wares.empty()) {
    paragraphs.push_back({fill("Deals in: {}.", {wares})});
  }
  const std::string speech =
      person.language ? fill("Speaks {}. ", {name_of(*person.language)}) : "";
  paragraphs.push_back({speech + std::string(about(Terrain::resident).description), Tone::quiet});
  return paragraphs;
}

Paragraphs describe_ground(const rules::View& view, core::Point cell, Terrain terrain) {
  constexpr std::array light{"in darkness", "lit", "brightly lit"};
  const rules::FloorView floor = view.floor();
  Paragraphs paragraphs{
      {fill("{}, {}.", {capitalised(std::string(about(terrain).name)),
                        view.visible().contains(cell) ? light[content::index(view.light().at(cell))]
                                                      : "as you remember it"}),
       Tone::story}};
  if (const rules::Inscription* inscription = floor.inscription_at(cell)) {
    const content::PhraseKind& phrase = about(inscription->phrase);
    const int knowledge = phrase.language ? view.knowledge_of(*phrase.language) : 0;
    paragraphs.push_back({fill("\"{}\"", {garbled(phrase.text, phrase.language, knowledge)})});
  } else if (!about(terrain).description.empty()) {
    paragraphs.push_back({std::string(about(terrain).description)});
  }
  if (floor.zone().contains(cell)) {
    const content::PlaceKind& zone = about(floor.zone_of());
    std::string text = fill("It is part of a patch of {}.", {the_place(zone.id)});
    text += zone.favours ? fill(" {} is stronger here.", {about(*zone.favours).name}) : "";
    text += zone.damps ? fill(" {} is weaker here.", {about(*zone.damps).name}) : "";
    paragraphs.push_back({text, Tone::quiet});
  }
  return paragraphs;
}

Paragraphs describe_terrain(const rules::View& view, core::Point cell) {
  const auto terrain = view.terrain(cell);
  if (!terrain) {
    return {{"You have not seen this place.", Tone::quiet}};
  }
  for (const rules::ExitView& exit : view.floor().exits()) {
    if (exit.at == cell) {
      return describe_exit(view, exit, *terrain);
    }
  }
  if (const rules::Resident* resident = view.floor().resident_at(cell)) {
    return describe_person(about(resident->person));
  }
  return describe_ground(view, cell, *terrain);
}

void append(Paragraphs& paragraphs, const Paragraphs& more) {
  paragraphs.insert(paragraphs.end(), more.begin(), more.end());
}

/// Describes everything in the cell but a monster, from the top down.
Paragraphs describe_contents(const rules::View& view, core::Point cell) {
  Paragraphs paragraphs;
  if (cell == view.self().at) {
    paragraphs = describe_self(view);
  } else if (view.sensed().contains(cell)) {
    paragraphs = {{"You sense a creature here.", Tone::warning}};
  }
  if (const auto loot = view.floor().loot_at(cell)) {
    append(paragraphs, describe_loot(*loot));
  }
  if (paragraphs.empty() || view.terrain(cell).value_or(Terrain::floor) != Terrain::floor) {
    append(paragraphs, describe_terrain(view, cell));
  }
  if (view.marked().contains(cell)) {
    paragraphs.insert(paragraphs.begin() + 1, {"Something is about to land here!", Tone::bad});
  } else if (view.collapsed().contains(cell)) {
    paragraphs.insert(paragraphs.begin() + 1,
                      {"The roof has gone, and rock falls here every turn.", Tone::bad});
  }
  return paragraphs;
}

/// Cuts the paragraphs to what the smallest screen has room for.
Paragraphs abridged(Paragraphs paragraphs) {
  constexpr int line_width = 80;
  std::size_t lines_left = 4;
  Paragraphs kept;
  for (Message& paragraph : paragraphs) {
    if (lines_left == 0) {
      break;
    }
    while (wrapped(paragraph.text, line_width).size() > lines_left) {
      paragraph.text.erase(paragraph.text.rfind(' '));
      paragraph.text.erase(paragraph.text.find_last_not_of(".,") + 1);
      paragraph.text += "...";
    }
    lines_left -= wrapped(paragraph.text, line_width).size();
    kept.push_back(std::move(paragraph));
  }
  return kept;
}

}  // namespace

Paragraphs describe_cell(const rules::View& view, core::Point cell) {
  const auto monster = view.monster_at(cell);
  return abridged(monster ? describe_monster(view, *monster) : describe_contents(view, cell));
}

Paragraphs describe_cell_fully(const rules::View& view, core::Point cell) {
  const auto monster = view.monster_at(cell);
  return monster ? describe_monster_fully(view, *monster) : describe_contents(view, cell);
}

std::string odds_text(const rules::Odds& odds) {
  std::string text = fill("{}% for {}-{}", {odds.percent, odds.least, odds.most});
  if (odds.type != content::DamageType::physical) {
    text += fill(" {}", {name_of(odds.type)});
  }
  return text;
}

}  // namespace gloam::ui
