#include <catch2/catch.hpp>

#include "game/ui/input/lists.hpp"
#include "tests/game/support/playing.hpp"
#include "tests/game/support/scene.hpp"

namespace gloam::ui {
namespace {

using Catch::Contains;
using protocol::Fields;
using protocol::Key;
using protocol::key_of;
using namespace testing;

void send(Game& game, const Fields& options) {
  game.apply({.kind = protocol::EventKind::options, .data = options.encode()});
}

Game game_with(const Fields& options) {
  Game game(sprint_setup("options"));
  send(game, options);
  press(game, "\r");
  return game;
}

Options with_every_key(Action action) {
  Options options;
  for (char32_t code = 0; code < 0x100; ++code) {
    options.bindings.bind(key_of(code), action);
    options.bindings.bind(shifted(key_of(code)), action);
  }
  return options;
}

TEST_CASE("an options event replaces all the options and ignores what it does not know") {
  Game game = game_with({{"palette", "colour_blind"},
                         {"colours", "many"},
                         {"weather", "fine"},
                         {"bindings", "e:explore Nope:wait o:fly : x"}});
  CHECK(game.options() == Fields{{"palette", "colour_blind"}, {"bindings", "e:explore"}});
  send(game, {{"glyphs", "ascii"}});
  CHECK(game.options() == Fields{{"glyphs", "ascii"}});
}

TEST_CASE("the largest options are small and come back as they went") {
  Options options = with_every_key(Action::discoveries);
  for (const Setting setting : content::all<Setting>) {
    if (setting != Setting::keys) {
      options.set(setting, about(setting).values.size() - 1);
    }
  }
  CHECK(options.to_fields().encode().size() < 4096);
  CHECK(Options::from(options.to_fields()) == options);
}

TEST_CASE("every preset has a key for all but the runs") {
  const Bindings bindings(GENERATE(Preset::standard, Preset::wasd, Preset::arrows));
  for (const Action action : content::all<Action>) {
    const bool is_run = action >= Action::run_west && action <= Action::run_south_east;
    INFO(about(action).name);
    CHECK((is_run || !bindings.keys_of(action).empty()));
  }
}

TEST_CASE("a preset changes what keys do and what the hints say") {
  Scene scene({"#", "#@..#"});
  scene.session.set_options(Options::from({{"keys", "wasd"}}));
  scene.press("d");
  CHECK(scene.player().at.x == 2);
  CHECK_THAT(scene.screen(), Contains("l examine"));
}

TEST_CASE("the options page changes options and keys") {
  Game game = game_with({});
  press(game, "=j\r");
  CHECK(game.options() == Fields{{"bump_to_attack", "off"}});
  press(game, "\rkkk\r" + std::string(content::index(Action::wait), 'j') + "\x7f\re\r~");
  CHECK_THAT(screen_of(game), Contains("cannot be rebound"));
  press(game, "\033\033.e");
  CHECK(game.options() == Fields{{"bindings", ".:none e:wait s:none"}});
  CHECK(game.turns() == 1);
}

TEST_CASE("no bindings can lock the player out") {
  Options options = with_every_key(Action::none);
  options.bindings.change("=:none Esc:wait ?:wait o:give_up");
  Game game = game_with(options.to_fields());
  press(game, "o\033?");
  CHECK_THAT(screen_of(game), Contains("Help"));
  press(game, "\033=");
  game.apply(protocol::key_event(Key::up));
  press(game, "\r");
  CHECK(game.options().empty());
  CHECK(game.turns() == 0);
}

TEST_CASE("without bump to attack only the keys that fight strike") {
  Scene scene({"#", "#@O#"});
  scene.session.set_options(Options::from({{"bump_to_attack", "off"}}));
  scene.press("l");
  CHECK(scene.world.turns() == 0);
  scene.press("\t");
  CHECK(scene.world.hero().deeds.blows_struck == 1);
}

TEST_CASE("a category that is not picked up stays on the floor") {
  Scene scene({"#", "#@!.#"}, {{'!', content::Item::haste}});
  scene.session.set_options(Options::from({{"pick_up_potions", "off"}}));
  scene.press("l");
  CHECK(scene.world.floor().loot.size() == 1);
}

}  // namespace

}  // namespace gloam::ui
