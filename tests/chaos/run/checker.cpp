#include "tests/chaos/run/checker.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "sql/store/ledger/ledger.hpp"
#include "tests/chaos/run/stored_game.hpp"

namespace gloam::chaos {
namespace {

std::string objection_to_order(const Diary& diary) {
  for (std::size_t number = 1; number < diary.sightings.size(); ++number) {
    const std::size_t before = diary.sightings[number - 1].key_count;
    const std::size_t after = diary.sightings[number].key_count;
    if (after < before) {
      return fmt::format(
          "{} from key {} to key {}",
          diary.ending && *diary.ending < number ? "its ending was undone" : "it went back", before,
          after);
    }
  }
  return "";
}

std::string objection_to_log(const Diary& diary, const std::optional<StoredGame>& stored) {
  if (!stored || stored->setup != diary.setup) {
    return "it was shown, but is not stored";
  }
  const protocol::Log keys = keys_in(stored->log);
  const Prediction prediction = predict(stored->setup, keys);
  for (const Sighting& sighting : diary.sightings) {
    if (sighting.key_count >= prediction.screens.size()) {
      return fmt::format("key {} was shown, but the log has {}", sighting.key_count,
                         prediction.screens.size() - 1);
    }
    if (prediction.screens[sighting.key_count] != sighting.screen) {
      return fmt::format("the log does not give the screen that was shown after key {}",
                         sighting.key_count);
    }
  }
  const bool was_closed =
      std::ranges::count(stored->log, protocol::EventKind::forced_end, &protocol::Event::kind) > 0;
  return prediction.has_ended || was_closed ? "" : "its log does not end it";
}

std::string objection_to_receipts(const Diary& diary, const sql::Ledger& entries) {
  for (const std::string& receipt : diary.receipts) {
    if (std::ranges::none_of(entries, [&](const protocol::LedgerEntry& entry) {
          return entry.kind == "result" && protocol::receipt_for(entry) == receipt;
        })) {
      return fmt::format("the receipt {} was shown, but is not its result's", receipt);
    }
  }
  return "";
}

struct Expectation {
  const char* column;
  std::string_view things;
  int when_ended;
  int when_unfinished;
};

constexpr auto expectations = std::to_array<Expectation>({
    {"records", "records", 1, 0},
    {"leases", "leases", 0, 1},
    {"starts", "starts in the ledger", 1, 1},
    {"results", "results in the ledger", 1, 0},
    {"others", "voids or rejections in the ledger", 0, 0},
    {"lines", "lines in the xlogfile", 1, 0},
});

}  // namespace

Problems check_diaries(sql::Connection& database, const std::vector<Diary>& diaries) {
  Problems problems;
  for (const Diary& diary : diaries) {
    const std::int64_t id = diary.setup.id;
    for (const std::string& objection :
         {objection_to_order(diary), objection_to_log(diary, read_stored_game(database, id)),
          objection_to_receipts(diary, sql::game_entries(database, id))}) {
      if (!objection.empty()) {
        problems.push_back(fmt::format("game {}: {}", id, objection));
      }
    }
  }
  return problems;
}

Problems check_endings(sql::Connection& database) {
  Problems problems;
  for (const sql::Row& game : database.run(R"(
    select id, ended_at is not null as has_ended, ranked, verdict, verdict_reason,
      (select count(*) from game_records where game_id = id) as records,
      (select count(*) from leases where game_id = id) as leases,
      (select count(*) from ledger where game_id = id and kind = 'start') as starts,
      (select count(*) from ledger where game_id = id and kind = 'result') as results,
      (select count(*) from ledger where game_id = id and kind in ('void', 'verdict')) as others,
      (select count(*) from feed_lines where game_id = id and feed = 'xlogfile')
        + (select count(*) from guest_results r where r.game_id = games.id) as lines
    from games order by id)")) {
    const std::int64_t id = game.number("id");
    const bool has_ended = game.flag("has_ended");
    const auto object = [&](const std::string& objection) {
      problems.push_back(fmt::format("game {}: {}", id, objection));
    };
    // A login that a bot gave up on can still start a game, which nobody then plays.
    if (!has_ended && !keys_in(read_stored_game(database, id)->log).empty()) {
      object("it has no ending");
    }
    if (has_ended && game.text("verdict") != "verified") {
      object(
          fmt::format("its verdict is {} {}", game.text("verdict"), game.text("verdict_reason")));
    }
    if (!game.flag("ranked")) {
      object("it lost its rank");
    }
    for (const Expectation& expected : expectations) {
      const std::int64_t count = game.number(expected.column);
      if (count != (has_ended ? expected.when_ended : expected.when_unfinished)) {
        object(fmt::format("it has {} {}", count, expected.things));
      }
    }
  }
  return problems;
}

Problems check_by_commands(const Deployment& deployment) {
  Problems problems;
  for (const test::Words& command :
       {test::Words{"ledger", "check"}, test::Words{"verify", "--all"}}) {
    if (const test::Ran ran = deployment.gloam(command); ran.status != 0) {
      problems.push_back(fmt::format("gloam {} {} exited with {}:\n{}{}", command[0], command[1],
                                     ran.status, ran.output, ran.errors));
    }
  }
  return problems;
}

}  // namespace gloam::chaos
