#include "game/ui/help/help.hpp"

#include <algorithm>
#include <array>

#include "game/ui/help/lessons.hpp"
#include "game/ui/help/lists.hpp"

namespace gloam::ui {
namespace {

/// A page is its written text, followed by its list. It may lack either.
struct HelpSource {
  std::string_view title;
  std::string_view text;
  std::vector<std::string> (*list)() = nullptr;
};

constexpr auto help_sources = std::to_array<HelpSource>({
    {"Staying alive", lesson_on_survival},
    {"Light and stealth", lesson_on_light},
    {"Terrain that acts", lesson_on_terrain},
    {"Skills and magic", lesson_on_magic},
    {"Things and curses", lesson_on_things},
    {"The route", lesson_on_the_route, list_places},
    {"The town and bounties", lesson_on_the_town},
    {"The Weaver and languages", lesson_on_the_weaver},
    {"The map's symbols", lesson_on_symbols, list_item_symbols},
    {"The score", lesson_on_the_score},
    {"Parties", lesson_on_parties},
    {"Lore", lore_of_lastlight},
    {"Backgrounds and peoples", "", list_characters},
    {"Monsters", "", list_monsters},
    {"Monsters' tactics", "", list_tactics},
    {"Gear", "", list_gear},
    {"Materials and runes", "", list_make_up},
    {"Artefacts", "", list_artefacts},
    {"Potions, scrolls, wands", "", list_supplies},
    {"Spells", "", list_spells},
    {"Skills", "", list_skills},
    {"Statuses", "", list_statuses},
    {"Attributes", "", list_attributes},
    {"Terrain", "", list_terrain},
});

}  // namespace

int help_page_count() { return static_cast<int>(help_sources.size()); }

std::string_view help_title(int page) { return help_sources[page].title; }

HelpPage help_page(int page) {
  const HelpSource& source = help_sources[page];
  HelpPage result{.title = std::string(source.title)};
  for (std::string_view rest = source.text; !rest.empty();) {
    const std::string& line = result.lines.emplace_back(rest.substr(0, rest.find('\n')));
    rest.remove_prefix(std::min(line.size() + 1, rest.size()));
  }
  if (source.list != nullptr) {
    if (!result.lines.empty()) {
      result.lines.emplace_back();
    }
    for (std::string& line : source.list()) {
      result.lines.push_back(std::move(line));
    }
  }
  return result;
}

}  // namespace gloam::ui
