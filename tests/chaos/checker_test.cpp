#include <catch2/catch.hpp>
#include <fmt/core.h>

#include <algorithm>

#include "game/protocol/replay/packed_log.hpp"
#include "sql/store/ledger/ledger.hpp"
#include "tests/chaos/run/chaos_run.hpp"
#include "tests/chaos/run/organiser.hpp"
#include "tests/chaos/run/stored_game.hpp"

namespace gloam::chaos {
namespace {

using Catch::Contains;

std::string in_lines(const Problems& problems) {
  std::string lines;
  for (const std::string& problem : problems) {
    lines += fmt::format("{}\n", problem);
  }
  return lines;
}

void drop_key(sql::Connection& database, std::int64_t id, std::size_t number) {
  protocol::Log keys = keys_in(read_stored_game(database, id).value().log);
  keys.erase(keys.begin() + static_cast<long>(number));
  database.run("update game_records set packed_log = $2 where game_id = $1",
               {id, sql::Binary{protocol::pack_log(keys)}});
}

void check_false_diaries(sql::Connection& database, const Diary& truth) {
  const auto problems_if = [&](const std::function<void(Diary&)>& change) {
    Diary diary = truth;
    change(diary);
    return in_lines(check_diaries(database, {diary}));
  };
  CHECK_THAT(
      problems_if([](Diary& diary) { std::swap(diary.sightings.at(0), diary.sightings.at(1)); }),
      Contains("it went back"));
  CHECK_THAT(problems_if([](Diary& diary) { diary.sightings.push_back(diary.sightings.front()); }),
             Contains("its ending was undone"));
  CHECK_THAT(problems_if([](Diary& diary) { diary.receipts.emplace_back("1-00"); }),
             Contains("is not its result's"));
  CHECK_THAT(problems_if([](Diary& diary) { diary.setup.id = 1000; }), Contains("is not stored"));
}

void check_false_seen_turns(sql::Connection& database, const std::vector<SeenTurn>& truth) {
  REQUIRE_THAT(in_lines(check_seen_turns(database, truth)), Catch::Equals(""));
  SeenTurn early = std::ranges::max(truth, {}, &SeenTurn::turn);
  ++early.turn;
  std::ranges::for_each(early.games, [](SeenTurn::Game& game) { game.committed_keys = 0; });
  CHECK_THAT(in_lines(check_seen_turns(database, {early})), Contains("which was not committed"));
  SeenTurn secret = truth.at(0);
  std::ranges::for_each(secret.games, [](SeenTurn::Game& game) { game.is_withheld = true; });
  CHECK_THAT(in_lines(check_seen_turns(database, {secret})), Contains("which was withheld"));
}

void check_false_resumptions(const std::vector<Resumption>& truth) {
  REQUIRE_THAT(in_lines(check_resumptions(truth)), Catch::Equals(""));
  Resumption last = truth.back();
  REQUIRE(last.found == last.last_stored);
  --last.found;
  CHECK_THAT(in_lines(check_resumptions({last})), Contains("went back"));
  last.may_have_lost_sitting = true;
  CHECK_THAT(in_lines(check_resumptions({last})), Contains("went back"));
  last.found = last.last_typed + 1;
  CHECK_THAT(in_lines(check_resumptions({last})), Contains("never typed"));
}

}  // namespace

// This is one test case, because each forgery needs the same played game.
TEST_CASE("the checker passes a true run and finds each forgery") {
  Deployment deployment(test::gloam_program().parent_path());
  const Outcome outcome = play_through_faults(deployment, {.seed = 1, .bot_count = 1});
  sql::Connection database(deployment.admin_url());
  const auto problems = [&] {
    return in_lines(check_diaries(database, outcome.diaries)) + in_lines(check_endings(database));
  };
  REQUIRE_THAT(in_lines(outcome.problems), Catch::Equals(""));
  REQUIRE_THAT(problems(), Catch::Equals(""));
  REQUIRE_THAT(in_lines(check_by_commands(deployment)), Catch::Equals(""));
  REQUIRE_THAT(in_lines(check_tournaments(deployment, deployment.fingerprint())),
               Catch::Equals(""));
  CHECK_THAT(in_lines(check_tournaments(deployment, std::string(32, '0'))),
             Contains("is not sound"));
  check_false_seen_turns(database, outcome.seen_turns);
  check_false_resumptions(outcome.resumptions);

  // A game that was seen only at its start and end would hide a forgery in between.
  const Diary diary = std::ranges::max(outcome.diaries, {}, [](const Diary& each) {
    return each.ending ? each.sightings.size() : 0;
  });

  const std::int64_t id = diary.setup.id;
  const std::size_t last_key = diary.sightings.back().key_count - 1;
  const auto problems_if = [&](const std::function<void()>& forge) {
    const sql::Transaction undone(database);
    database.run("set local session_replication_role = replica");  // This turns triggers off.
    forge();
    return problems();
  };
  check_false_diaries(database, diary);
  CHECK_THAT(problems_if([&] { drop_key(database, id, last_key); }),
             Contains("was shown, but the log has"));
  CHECK_THAT(problems_if([&] { drop_key(database, id, 0); }), Contains("does not give the screen"));

  CHECK_THAT(problems_if([&] {
               sql::append_entry(database, "result", sql::game_entries(database, id).back().fields);
             }),
             Contains("2 results in the ledger"));
  CHECK_THAT(problems_if([&] {
               database.run(R"(
                 insert into feed_lines select feed, feed_length(feed), game_id, 1, line
                 from feed_lines where feed = 'xlogfile' and game_id = $1)",
                            {id});
             }),
             Contains("2 lines in the xlogfile"));
  CHECK_THAT(
      problems_if([&] { database.run("update games set ended_at = null where id = $1", {id}); }),
      Contains("it has no ending"));
  CHECK_THAT(problems_if([&] { database.run("update games set ranked = false"); }),
             Contains("lost its rank"));

  drop_key(database, id, last_key);
  CHECK_THAT(in_lines(check_by_commands(deployment)),
             Contains("gloam ledger check exited") && Contains("gloam verify --all exited"));
  deployment.node(0).service.kill();
  deployment.node(1).service.kill();
  database.run("update tournaments set closed_at = null");
  CHECK_THAT(in_lines(check_tournaments(deployment, deployment.fingerprint())),
             Contains("has not closed"));
}

}  // namespace gloam::chaos
