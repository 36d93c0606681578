#include "sql/store/games/feeds.hpp"

#include <catch2/catch.hpp>

#include <future>

#include "daemon/base/system/text.hpp"
#include "sql/store/database/schema.hpp"
#include "sql/store/games/feed_lines.hpp"
#include "sql/store/games/key_log.hpp"
#include "sql/store/games/parties.hpp"
#include "sql/store/games/verdicts.hpp"
#include "sql/store/news/news.hpp"
#include "tests/support/fixtures/cluster.hpp"

namespace gloam::sql {
namespace {

struct Publisher {
  Publisher() { migrate(database); }

  Lease start(const std::string& player, const std::string& seed_text = "") {
    const Account account = add_account(database, player, {}).value();
    const auto id = add_game(database, account, {.mode = "sprint", .seed_text = seed_text}, {});
    return take_lease(database, id.value(), 1).value().lease;
  }

  static void claim(Connection& connection, const Lease& lease, std::uint32_t number,
                    const std::string& text) {
    save_claims(connection, std::vector<MilestoneClaim>{{lease, number, {"depth", text}}});
    publish_milestones(connection, std::vector{lease.game_id});
  }

  void judge(const Lease& lease, bool is_verified, const Story& story = {}) {
    end_game(database, lease, {{{"outcome", "died"}}, "dump"});
    record_verdict(database, lease.game_id, is_verified ? "verified" : "rejected", "");
    if (is_verified) {
      save_verified_story(database, lease.game_id, story);
    }
    publish_result(database, lease.game_id);
    publish_milestones(database, std::vector{lease.game_id});
  }

  std::string whole(const Feed& feed) {
    return read_feed(database, feed, 0, feed_length(database, feed));
  }
  Story story(const Lease& lease) {
    return story_of(database, find_game(database, lease.game_id).value());
  }

  /// Each message is followed by a semicolon.
  std::string messages() {
    std::string all;
    for (const std::string& line : daemon::lines_of(whole(livelog_feed()))) {
      all += line.substr(line.rfind('=') + 1) + ';';
    }
    return all;
  }

  test::Cluster cluster;
  Connection database{cluster.url()};
};

}  // namespace

TEST_CASE("an xlogfile line has NetHack's names and no separator in a value") {
  const GameSummary game{.id = 7,
                         .player = "Ada",
                         .mode = "sprint",
                         .ruleset = "abc",
                         .version = "1",
                         .started_at = 86'399,
                         .ended_at = 86'400,
                         .play_seconds = 61,
                         .facts = {{"score", "12"},
                                   {"depth", "5"},
                                   {"final_depth", "4"},
                                   {"outcome", "won"},
                                   {"conduct", "26"},
                                   {"background", "Thief"},
                                   {"cause", "a\tpoints=9\n\xc2\x9b"}}};
  CHECK(xlogfile_line(game) ==
        "version=1\tpoints=12\tdeathdnum=0\tdeathlev=4\tmaxlvl=5\thp=0\tmaxhp=0\tdeaths=0\t"
        "deathdate=19700102\tbirthdate=19700101\tname=Ada\trole=Thief\trace=\t"
        "death=a_points_9___\tconduct=0x1a\tturns=0\tachieve=0x100\trealtime=61\t"
        "starttime=86399\tendtime=86400\tflags=0x0\tid=7\tmode=sprint\tbot=0\truleset=abc\t"
        "outcome=won\tkiller=\tplace=\tkills=0\tgold=0\tkeys=0\n");
}

TEST_CASE_METHOD(Publisher,
                 "the verifier's story replaces the claims and changes no published line") {
  const Lease old = start("ada");
  const Lease ada = take_lease(database, old.game_id, 1).value().lease;
  claim(database, old, 0, "fenced off");
  claim(database, ada, 0, "first");
  claim(database, ada, 0, "first again");
  claim(database, ada, 1, "a boast");
  CHECK(story(ada).milestones == std::vector<Milestone>{{"depth", "first"}, {"depth", "a boast"}});

  Story found{.milestones = {{"unique", "the truth", 3, 4}},
              .samples = {{0, 9, 9, 1}, {70'000, 0, 300, 12}},
              .map = protocol::Screen({4, 1})};
  found.map->write(0, 0, "#@", {.foreground = 130, .bold = true});
  judge(ada, true, found);
  CHECK(story(ada).milestones == found.milestones);
  CHECK(story(ada).samples == found.samples);
  CHECK(story(ada).map == found.map);
  CHECK(messages() == "first;a boast;");

  const std::string published = whole(xlogfile_feed());
  CHECK(daemon::lines_of(published).size() == 1);
  judge(ada, true, found);
  judge(ada, false);
  CHECK(whole(xlogfile_feed()) == published);
  CHECK(story(ada).samples.empty());
}

TEST_CASE_METHOD(Publisher, "practice and rejected games are not published and private ones wait") {
  const Lease practice = start("ada", "moth");
  const Lease cheat = start("bob");
  const Lease shy = start("cat");
  database.run("update accounts set refuses_watchers = true where name in ('bob', 'cat')");
  for (const Lease& lease : {practice, cheat, shy}) {
    claim(database, lease, 0, "early");
  }
  CHECK(story(practice).milestones.size() == 1);
  CHECK(story(shy).milestones.empty());
  const Story found{.milestones = {{"depth", "early"}, {"depth", "late"}}};
  judge(practice, true, found);
  judge(cheat, false);
  CHECK(feed_length(database, livelog_feed()) == 0);
  CHECK(feed_length(database, xlogfile_feed()) == 0);

  judge(shy, true, found);
  CHECK(messages() == "early;late;");
  CHECK_THAT(whole(xlogfile_feed()), Catch::Contains("\tname=cat\t"));
}

TEST_CASE_METHOD(Publisher,
                 "one private member keeps a party's game out of the livelog and the news") {
  const bool is_private = GENERATE(false, true);
  const Lease lease = start("ada");
  add_seats(database, lease.game_id,
            {find_account(database, "ada").value(), add_account(database, "bob", {}).value()});
  database.run("update accounts set refuses_watchers = $1 where name = 'bob'", {is_private});
  database.run(
      "insert into game_progress (game_id, status) values ($1, '{}') on conflict do nothing",
      {lease.game_id});
  save_claims(database, std::vector<MilestoneClaim>{{lease, 0, {"ember", "took the ember"}}});
  publish_milestones(database, std::vector{lease.game_id});
  announce_milestones(database, {lease.game_id});
  CHECK(messages() == (is_private ? "" : "took the ember;"));
  CHECK(database.run("select string_agg(text, ';') as news from news_items").front().text("news") ==
        (is_private ? "" : "ada's party took the ember, in a game of sprint."));
}

TEST_CASE_METHOD(Publisher, "nodes that publish at once leave no gap and no repeat") {
  constexpr int count = 40;
  const std::vector games{start("ada"), start("bob")};
  std::vector<std::future<void>> nodes;
  nodes.reserve(6);
  // Three nodes publish for each game, and one of them rolls every line back.
  for (int node = 0; node < 6; ++node) {
    nodes.push_back(std::async(std::launch::async, [&, node] {
      Connection own(cluster.url());
      for (int number = 0; number < count; ++number) {
        Transaction transaction(own);
        claim(own, games.at(node % 2), number, std::string(number, 'x'));
        if (node >= 2) {
          transaction.commit();
        }
      }
    }));
  }
  std::string followed;
  const auto follow = [&] {
    followed += read_feed(database, livelog_feed(), std::ssize(followed), 1'000'000);
  };
  for (std::future<void>& node : nodes) {
    while (node.wait_for(std::chrono::seconds(0)) != std::future_status::ready) {
      follow();
    }
    node.get();
  }
  follow();
  CHECK(followed == whole(livelog_feed()));
  CHECK(std::ssize(followed) == feed_length(database, livelog_feed()));
  CHECK(daemon::lines_of(followed).size() == games.size() * count);
  for (int offset = 0; offset < 300; ++offset) {
    REQUIRE(read_feed(database, livelog_feed(), offset, offset + 1) ==
            followed.substr(offset, offset + 1));
  }
}

}  // namespace gloam::sql
