#include <catch2/catch.hpp>
#include <nlohmann/json.hpp>

#include <algorithm>

#include "game/protocol/wire/crypto.hpp"
#include "game/tools/batch/report.hpp"
#include "game/tools/duels/duel_report.hpp"
#include "game/tools/mash/mash.hpp"

namespace gloam::tools {
namespace {

PlayedGame game_that(const std::string& outcome, const std::string& place, int turns) {
  PlayedGame game{.result = {{"outcome", outcome},
                             {"place", place},
                             {"turns", std::to_string(turns)},
                             {"keys", "10"},
                             {"depth", "20"},
                             {"killer", "looter"},
                             {"background", "Poacher"},
                             {"people", "Delver"},
                             {"branches", outcome == "won" ? "Cellars,Sunken Wood" : "Cellars"}}};
  game.usage.monsters_met.assign(content::count_of<content::Monster>, true);
  game.usage.monsters_met[content::index(content::Monster::keeper)] = false;
  game.usage.monsters_met[content::index(content::Monster::cave_rat)] = outcome == "died";
  return game;
}

int reserves_lost(const std::vector<DuelRow>& rows, content::Monster kind) {
  int lost = 0;
  for (const Bouts& bouts : std::ranges::find(rows, kind, &DuelRow::kind)->bouts) {
    lost += bouts.lost_percents;
  }
  return lost;
}

}  // namespace

TEST_CASE("a report adds up wins and deaths and stuck games and what never appeared") {
  BatchTotals tally;
  tally.add("s-1", game_that("won", "Lastlight", 100));
  tally.add("s-2", game_that("died", "Way Back", 7));
  tally.add("s-3", game_that("quit", "Hearth", 9));
  tally.add("s-4", game_that("won", "Lastlight", 300));
  const auto json = nlohmann::json::parse(json_report(tally, "s"));
  CHECK(json["games"] == 4);
  CHECK(json["wins"] == 2);
  CHECK(json["turns"] == 416);
  CHECK(json["mean_turns_of_a_win"] == 200);
  CHECK(json["games_by_branch"] == nlohmann::json{{"Cellars", 4}, {"Sunken Wood", 2}});
  CHECK(json["deaths_by_depth"] == nlohmann::json{{"ascent", 1}});
  CHECK(json["stuck_games"] == nlohmann::json{{"s-3", "Hearth, depth 20"}});
  CHECK(json["monsters_never_met"] == nlohmann::json::array({"Keeper of the Ember"}));
  const std::string text = text_report(tally, "s");
  CHECK_THAT(text, Catch::Contains("  Delver                2 of 4 (50%)\n"));
  CHECK_THAT(text, Catch::Contains("  looter                1 of 1 (100%)\n"));
  CHECK_THAT(text, Catch::Contains("Stuck: 1\n  s-3                   Hearth, depth 20\n"));
}

TEST_CASE("duels tell a deadly kind from a harmless one") {
  protocol::start_crypto();
  const std::vector<DuelRow> rows = fight_duels("duels", 2);
  CHECK(rows.size() >= 135);
  CHECK(reserves_lost(rows, content::Monster::keeper) >
        5 * (1 + reserves_lost(rows, content::Monster::cave_rat)));
  const auto rat = nlohmann::json::parse(json_report(rows, "duels"))["duels"][0];
  CHECK(rat["monster"] == "cave rat");
  CHECK(rat["builds"]["Watchman"]["wins"] == 2);
  const std::string text = text_report(rows, "duels");
  CHECK_THAT(text, Catch::Contains("20 *Keeper of the Ember"));
  CHECK(text == text_report(fight_duels("duels", 2), "duels"));
}

TEST_CASE("mashing presses as many keys as asked in many places and can be repeated") {
  protocol::start_crypto();
  const Mashed mashed = mash("mash", 6007);
  CHECK(mashed.keys == 6007);
  CHECK(mashed.turns > 300);
  CHECK(mashed.screens > 50);
  CHECK(mashed.places.contains("Pit"));
  CHECK(mashed.places.contains("Training Yard"));
  CHECK(mashed.places.size() >= 10);
  CHECK(mash("mash", 6007).turns == mashed.turns);
}

}  // namespace gloam::tools
