#include <catch2/catch.hpp>

#include <set>

#include "game/content/story/person.hpp"
#include "game/ui/records/results.hpp"
#include "game/ui/words/examine.hpp"
#include "game/ui/words/messages.hpp"
#include "game/ui/words/names.hpp"
#include "game/ui/words/speech.hpp"
#include "game/ui/words/text.hpp"
#include "tests/game/support/playing.hpp"
#include "tests/game/support/scene.hpp"

namespace gloam::ui {
namespace {

using Catch::Contains;
using content::Monster;
using rules::byte;
using rules::EventKind;
using rules::Who;
using testing::Scene;

constexpr Who a_rat = rules::who_is(Monster::cave_rat);

std::string told(const rules::Event& event) { return message_for(event).text; }

std::string joined_text(const std::vector<Message>& paragraphs) {
  std::string text;
  for (const Message& paragraph : paragraphs) {
    text += paragraph.text + "\n";
  }
  return text;
}

TEST_CASE("every kind of event has a whole sentence of its own") {
  const Who subject = GENERATE(Who::player, a_rat, Who::something);
  std::set<std::string> sentences;
  for (const EventKind kind : content::all<EventKind>) {
    const std::string text =
        told({.item = rules::true_face(plain_item(content::Item::sword)),
              .amount = 1,
              .kind = kind,
              .subject = subject,
              .object = a_rat,
              .detail = byte(kind == EventKind::succumbed ? content::Status::poisoned
                                                          : content::Status{})});
    CAPTURE(text);
    REQUIRE(!text.empty());
    CHECK(text.find_first_of("{}[]|") == std::string::npos);
    CHECK(text == capitalised(printable(text)));
    CHECK(std::string_view(".!\"").find(text.back()) != std::string_view::npos);
    CHECK(sentences.insert(text).second);
  }
}

TEST_CASE("verbs and articles suit whoever acts") {
  CHECK(told({.kind = EventKind::missed, .object = a_rat}) == "You miss the cave rat.");
  CHECK(told({.kind = EventKind::missed, .subject = a_rat, .object = Who::player}) ==
        "The cave rat misses you.");
  CHECK(told({.kind = EventKind::missed, .subject = a_rat, .object = a_rat, .allies = 1}) ==
        "Your cave rat misses the cave rat.");
  CHECK(told({.kind = EventKind::met, .subject = rules::who_is(Monster::ogre)}) ==
        "You see an ogre.");
  CHECK(told({.kind = EventKind::met,
              .subject = rules::who_is(Monster::ogre),
              .detail = byte(content::Rank::swift)}) == "You see a swift ogre.");
  for (const Monster monster : content::all<Monster>) {
    const content::MonsterKind& kind = about(monster);
    CHECK((the(rules::who_is(monster)) == kind.name) == kind.proper_name);
    CHECK((a_monster(monster) == with_article(kind.name)) == (!kind.proper_name && !kind.unique));
  }
}

TEST_CASE("only blows on the player are told in the gravest tone") {
  CHECK(message_for({.kind = EventKind::hit, .subject = a_rat, .object = Who::player}).tone ==
        Tone::bad);
  CHECK(
      message_for({.kind = EventKind::hit, .subject = a_rat, .object = a_rat, .allies = 2}).tone ==
      Tone::warning);
  CHECK(message_for({.kind = EventKind::hit, .object = a_rat}).tone == Tone::plain);
}

TEST_CASE("a word once understood stays so and each language has its own sound") {
  std::set<std::string> sounds;
  for (const content::Language language : content::all<content::Language>) {
    int understood_at_half = 0;
    for (int index = 0; index < 400; ++index) {
      const std::string word = {'p', char('a' + index % 20), char('a' + index / 20), 'd'};
      int changes = 0;
      for (int knowledge = 1; knowledge <= 100; ++knowledge) {
        changes +=
            garbled(word, language, knowledge) != garbled(word, language, knowledge - 1) ? 1 : 0;
      }
      REQUIRE(changes == 1);
      REQUIRE(garbled(word, language, 100) == word);
      understood_at_half += garbled(word, language, 50) == word ? 1 : 0;
    }
    CHECK((understood_at_half > 160 && understood_at_half < 240));
    CHECK(sounds.insert(garbled("Put out the light, quickly!", language, 0)).second);
    CHECK_THAT(garbled("Put out the light, quickly!", language, 0),
               Catch::Matches("[A-Z][a-z' ]+, [a-z']+!"));
  }
  CHECK(garbled("Mind the step.", std::nullopt, 0) == "Mind the step.");
}

TEST_CASE("examining a monster shows the odds both ways") {
  Scene scene({"#", "#@.r#"});
  scene.wake_all();
  scene.press("x");
  const rules::Odds mine = odds_of(scene.world, 0, 1);
  const rules::Odds its = odds_of(scene.world, 1, 0);
  CHECK_THAT(
      scene.screen(),
      Contains(fill("You hit {}% for {}-{}. It hits {}% for {}-{}.",
                    {mine.percent, mine.least, mine.most, its.percent, its.least, its.most})));
}

TEST_CASE("the short account of any monster fits four lines and the full one names its spells") {
  for (const Monster monster : content::all<Monster>) {
    const Scene scene({"#", "#@M#"}, {{'M', monster}});
    CAPTURE(about(monster).name);
    std::size_t lines = 0;
    for (const Message& paragraph : describe_cell(scene.view(), {2, 1})) {
      lines += wrapped(paragraph.text, 80).size();
    }
    CHECK(lines <= 4);
    const std::string full = joined_text(describe_cell_fully(scene.view(), {2, 1}));
    CHECK(testing::shows(full, about(monster).description));
    for (const content::Spell spell : about(monster).spells) {
      CHECK(testing::shows(full, about(spell).name));
    }
  }
}

TEST_CASE("stairs say where they lead and how that branch plays") {
  const Scene scene({"#", "#@>>#"});
  const std::string text = joined_text(describe_cell(scene.view(), {3, 1}));
  CHECK_THAT(text, Contains("Sunken Wood, depth 2") && Contains("seals the other"));
  CHECK(testing::shows(text, about(content::Place::sunken_wood).summary));
}

TEST_CASE("every death has its own cause and a killer") {
  Scene scene({"#", "#@#"});
  std::set<std::string> causes;
  const auto die_of = [&](const rules::Event& blow) {
    scene.world.fate() = {rules::Outcome::died, blow};
    const protocol::Fields result = result_fields(scene.session);
    CAPTURE(result.text("cause"));
    CHECK(!result.text("killer").empty());
    CHECK(causes.insert(result.text("cause")).second);
  };
  for (int peril = 0; peril <= content::index(rules::Peril::item); ++peril) {
    die_of({.kind = EventKind::hurt, .detail = byte(peril)});
  }
  for (const content::Status status : content::all<content::Status>) {
    if (about(status).damage_percent > 0 || status == content::Status::starving) {
      die_of({.kind = EventKind::succumbed, .detail = byte(status)});
    }
  }
  die_of({.kind = EventKind::hit, .subject = a_rat});
  die_of({.kind = EventKind::harmed, .subject = a_rat, .detail = byte(content::Spell::spark)});
  CHECK(causes.contains("slain by a cave rat"));
  CHECK(causes.contains("slain by a cave rat's spark"));
}

TEST_CASE("a result lists the branches entered") {
  Scene scene({"#", "#@>>#"});
  scene.step({1, 0});
  scene.play({.verb = rules::Verb::leave});
  const protocol::Fields result = result_fields(scene.session);
  CHECK_THAT(result.text("branches"), Catch::Matches("(Cellars|Warrens),Mines"));
  CHECK(result.number("max_depth") == 2);
  CHECK(result.text("people") == "Lastlighter");
}

}  // namespace

}  // namespace gloam::ui
