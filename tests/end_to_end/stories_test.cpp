#include "sql/store/games/stories.hpp"

#include <catch2/catch.hpp>

#include <algorithm>

#include "daemon/base/system/text.hpp"
#include "game/engine/uses/verifying.hpp"
#include "sql/store/games/feeds.hpp"
#include "sql/store/games/game_records.hpp"
#include "tests/support/fixtures/games.hpp"
#include "tests/support/fixtures/server.hpp"

namespace gloam::test {
namespace {

sql::Story stored_story(const Server& server, std::int64_t id) {
  sql::Connection database = server.database();
  return sql::story_of(database, sql::find_game(database, id).value());
}

std::size_t published_count(const Server& server, const sql::Feed& feed) {
  sql::Connection database = server.database();
  return daemon::lines_of(sql::read_feed(database, feed, 0, 1'000'000)).size();
}

std::vector<std::string> texts_of(const sql::Story& story) {
  std::vector<std::string> texts;
  texts.reserve(story.milestones.size());
  for (const sql::Milestone& milestone : story.milestones) {
    texts.push_back(milestone.text);
  }
  return texts;
}

std::vector<std::string> milestone_texts_after(const protocol::Setup& setup,
                                               const protocol::Log& log) {
  const protocol::Reply reply = engine::Verifying(setup).answer(
      {protocol::RequestKind::history, protocol::encode_events(log)});
  std::vector<std::string> texts;
  texts.reserve(reply.milestones.size());
  for (const protocol::Fields& milestone : reply.milestones) {
    texts.push_back(milestone.text("text"));
  }
  return texts;
}

}  // namespace

TEST_CASE(
    "a game's story grows in play across a restart and a resume and is completed by its verdict") {
  const Server server;
  server.add_player("ada");
  const protocol::Replay game = bot_replay("won");
  const auto keys_between = [&](int first_quarter, int last_quarter) {
    return protocol::Log(game.log.begin() + std::ssize(game.log) * first_quarter / 4,
                         game.log.begin() + std::ssize(game.log) * last_quarter / 4);
  };
  const auto play_quarter = [&](Client& client, int quarter) {
    const protocol::Log so_far = keys_between(0, quarter + 1);
    client.type(typed(keys_between(quarter, quarter + 1)));
    const auto expected = milestone_texts_after(game.setup, so_far);
    REQUIRE_FALSE(expected.empty());
    REQUIRE(eventually([&] {
      client.screen();
      return server.game(1).at("keys") ==
                 protocol::count_events(so_far, protocol::EventKind::key) &&
             texts_of(stored_story(server, 1)) == expected;
    }));
  };
  Client first = server.play("ada", {"--seed", game.setup.seed_text});
  play_quarter(first.await("recommended"), 0);
  CHECK(stored_story(server, 1).samples.empty());
  kill(server.engines().at(0), SIGKILL);
  play_quarter(first, 1);
  first.drop_connection();
  Client second = server.resume("ada");
  play_quarter(second, 2);
  second.type(typed(keys_between(3, 4))).await("Press Enter");
  REQUIRE(server.await_verdict(1).at("verdict") == "verified");

  const sql::Story story = stored_story(server, 1);
  CHECK(texts_of(story) == milestone_texts_after(game.setup, game.log));
  REQUIRE(story.samples.size() > 100);
  CHECK(story.samples.size() <= sql::most_samples);
  CHECK(story.samples.back() ==
        sql::Sample{game.result.number("turns"), game.result.number("health"),
                    game.result.number("max_health"), game.result.number("final_depth")});
  REQUIRE(story.map);
  std::string lines = "The map, as last seen\n";
  for (int row = 0; row < story.map->size().rows; ++row) {
    lines += story.map->row_text(row) + '\n';
  }
  CHECK_THAT(server.ask({"dump", "1"}).output, Catch::Contains(lines + "\nLast messages"));
  const auto cells = story.map->cells();
  CHECK(std::ranges::any_of(cells, [](const protocol::Cell& cell) {
    return cell.ascii == '#' && cell.style != protocol::Style();
  }));
}

TEST_CASE("gloam verify gives a story and its lines to a game that has none") {
  const Server server;
  server.add_player("ada");
  Client client = server.play("ada");
  give_up(wait_until_turn(begin_game(client), 3));
  server.await_verdict(1);
  const sql::Story story = stored_story(server, 1);
  REQUIRE_FALSE(story.samples.empty());
  server.database().run("truncate game_stories, milestones, feed_lines");
  for (int round = 0; round < 2; ++round) {
    CHECK(server.gloam({"verify", "--all"}).status == 0);
    CHECK(stored_story(server, 1).samples == story.samples);
    CHECK(published_count(server, sql::xlogfile_feed()) == 1);
    CHECK(published_count(server, sql::livelog_feed()) == story.milestones.size());
  }
}

TEST_CASE("an engine's flood of milestones is cut short and its broken map is dropped") {
  const Server server({"--set", "engine.path=" + stand_in_engine().string()});
  server.add_player("bard");
  Client client = server.play("bard");
  begin_game(client).type("!");
  REQUIRE(eventually(
      [&] { return published_count(server, sql::livelog_feed()) >= sql::most_milestones; }));
  const sql::Story claimed = stored_story(server, 1);
  CHECK(claimed.milestones.size() == sql::most_milestones);
  CHECK(claimed.milestones.back().text.size() == 200);

  give_up(client);
  CHECK(server.await_verdict(1).at("verdict") == "verified");
  CHECK(stored_story(server, 1).milestones.size() < 5);
  CHECK_FALSE(stored_story(server, 1).map);
  CHECK(published_count(server, sql::livelog_feed()) == sql::most_milestones);
}

}  // namespace gloam::test
