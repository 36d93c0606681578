#include "game/ui/help/help.hpp"

#include <catch2/catch.hpp>

#include <algorithm>

#include "game/content/creatures/monster.hpp"
#include "game/content/items/make_up.hpp"
#include "game/content/magic/skill.hpp"
#include "game/content/magic/spell.hpp"
#include "game/rules/turns/score.hpp"
#include "game/ui/drawing/feature_looks.hpp"
#include "game/ui/words/text.hpp"

namespace gloam::ui {
namespace {

/// Returns the page's text with its lines joined.
std::string help_text_of(std::string_view title) {
  std::string text;
  for (int page = 0; page < help_page_count(); ++page) {
    if (help_title(page) == title) {
      for (const std::string& line : help_page(page).lines) {
        text += line + ' ';
      }
    }
  }
  return text;
}

template <typename Id>
void check_help_lists(std::initializer_list<std::string_view> titles, int first = 0) {
  std::string text;
  for (const std::string_view title : titles) {
    text += help_text_of(title);
  }
  for (int each = first; each < content::count_of<Id>; ++each) {
    const std::string name(about(static_cast<Id>(each)).name);
    CAPTURE(name);
    CHECK((text.find(name) != std::string::npos ||
           text.find(capitalised(name)) != std::string::npos));
  }
}

TEST_CASE("every page of help fits the screen and is plain text") {
  const int page = GENERATE(range(0, help_page_count()));
  const HelpPage help = help_page(page);
  CHECK(help.title == help_title(page));
  CHECK(help.lines.size() > 5);
  for (const std::string& line : help.lines) {
    CAPTURE(line);
    const auto marks = std::count(line.begin(), line.end(), '`');
    CHECK((marks % 2 == 0 && width_of(line) - marks <= help_width && line == printable(line) &&
           line.find("{}") == std::string::npos));
  }
}

TEST_CASE("the help lists everything in the tables") {
  check_help_lists<content::Monster>({"Monsters"});
  check_help_lists<content::Tactic>({"Monsters' tactics"});
  check_help_lists<content::Item>({"Gear", "Potions, scrolls, wands", "The map's symbols"});
  check_help_lists<content::Material>({"Materials and runes"}, 1);
  check_help_lists<content::Enchantment>({"Materials and runes"}, 1);
  check_help_lists<content::Curse>({"Materials and runes"}, 1);
  check_help_lists<content::Artefact>({"Artefacts"}, 1);
  check_help_lists<content::Spell>({"Spells"});
  check_help_lists<content::Skill>({"Skills"});
  check_help_lists<content::Status>({"Statuses"});
  check_help_lists<content::Attribute>({"Attributes"});
  check_help_lists<content::Terrain>({"Terrain"});
}

TEST_CASE("the help explains every line of the score") {
  const rules::World world(content::Mode::descent, {}, {});
  for (const rules::ScoreLine& line : rules::itemised_score(world)) {
    CHECK_THAT(help_text_of("The score"), Catch::Contains(std::string(line.reason)));
  }
}

TEST_CASE("the help gives the depths of each branch from the route") {
  CHECK_THAT(help_text_of("The route"), Catch::Contains("Mines (depths 5 to 8)") &&
                                            Catch::Contains("Unlit (depths 17 to 19)"));
}

TEST_CASE("the help gives each terrain the symbol that the map draws") {
  const std::string text = help_text_of("Terrain");
  for (const content::Terrain terrain : content::all<content::Terrain>) {
    CHECK_THAT(text,
               Catch::Contains(fill("`{}`  {}", {std::string(1, screen_symbol(terrain)),
                                                 capitalised(std::string(about(terrain).name))})));
  }
}

}  // namespace

}  // namespace gloam::ui
