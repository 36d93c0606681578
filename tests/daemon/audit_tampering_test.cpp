#include <catch2/catch.hpp>

#include "daemon/base/system/text.hpp"
#include "game/protocol/ledger/game_entries.hpp"
#include "tests/support/fixtures/audits.hpp"

namespace gloam::test {
namespace {

using Catch::Contains;
using ops::StagedTournament;

const std::string shared_seed_rule = "shared_seed = true\n";

protocol::Fields& entry_fields(StagedTournament& cup, std::size_t index) {
  return cup.entries.at(index - 1).fields;
}

/// Makes the ledger agree with a changed game, as a cheating operator would.
void enter_game_again(StagedTournament& cup, std::int64_t id) {
  protocol::Replay& game = cup.games.at(id);
  game.commitments = protocol::commit_to(game.setup);
  entry_fields(cup, 4 + 2 * id) = protocol::start_entry_fields(game.setup);
  entry_fields(cup, 5 + 2 * id) =
      protocol::result_entry_fields(id, game.setup.player, game.result, game.log);
  entry_fields(cup, 4 + 2 * id).set("tournament", "cup");
  entry_fields(cup, 5 + 2 * id).set("tournament", "cup");
}

void publish_standings(StagedTournament& cup, const daemon::Standings& standings) {
  cup.standings = daemon::standings_json(standings);
  cup.entries.back().fields.set("hash", protocol::to_hex(protocol::digest(cup.standings)));
}

daemon::Bundle with_lines(const StagedTournament& cup,
                          const std::function<void(std::vector<std::string>&)>& change) {
  daemon::Bundle bundle = cup.bundle();
  std::vector<std::string> lines = daemon::lines_of(bundle.ledger);
  change(lines);
  bundle.ledger = daemon::joined(lines, "\n");
  return bundle;
}

}  // namespace

TEST_CASE("an honest bundle is sound and gives its own standings") {
  const StagedTournament cup = closed_cup(GENERATE(std::string(), shared_seed_rule));
  std::size_t last_done = 0;
  const daemon::AuditReport report = audit_of(
      cup.bundle(), {.key = cup_key(cup),
                     .receipts = {protocol::receipt_for(cup.ledger().at(8))},
                     .progress = [&](std::size_t done, std::size_t) { last_done = done; }});
  CHECK(faults_of(report).empty());
  CHECK(report.verdict() == "sound");
  CHECK(report.verified_games == 3);
  CHECK(last_done == 3);
  CHECK(daemon::standings_json(report.standings.value_or(daemon::Standings())) == cup.standings);
  CHECK_THAT(report.receipts.at(0).what, Contains("the result entry of game 2 for bob"));
}

TEST_CASE("a tournament that nobody played in is sound") {
  StagedTournament cup = open_cup();
  cup.close();
  CHECK(audit_of(cup.bundle()).verdict() == "sound");
}

TEST_CASE("the audit names a changed keystroke") {
  StagedTournament cup = closed_cup();
  daemon::Bundle damaged = cup.bundle();
  damaged.games.at(2).at(400) ^= 1;
  CHECK_THAT(faults_in(damaged),
             Contains("game 0/2/bob/games/2.gloam: the checksum does not match"));

  protocol::Log& log = cup.games.at(2).log;
  std::ranges::find(log, protocol::EventKind::key, &protocol::Event::kind)->value ^= 1;
  CHECK_THAT(faults_in(cup), Contains("game 9/2/bob/games/2.gloam: the file's keys"));
  enter_game_again(cup, 2);
  CHECK_THAT(faults_in(cup), Catch::StartsWith("replay 0/2/bob/games/2.gloam: event "));
}

TEST_CASE("the audit names a changed score") {
  StagedTournament cup = closed_cup();
  protocol::LedgerEntry forged = cup.ledger().at(6);
  forged.fields.set("score", 999'999);
  CHECK_THAT(
      faults_in(
          with_lines(cup, [&](auto& lines) { lines.at(6) = protocol::entry_as_json(forged); })),
      Contains("chain 7/1/ada/ledger.jsonl: its signature does not match") &&
          Contains("game 7/1/ada/games/1.gloam: the ledger's result has the score '999999'"));

  cup.games.at(1).result.set("score", 999'999);
  cup.verified.at(1).result = cup.games.at(1).result;
  enter_game_again(cup, 1);
  cup.entries.pop_back();
  cup.enter_standings();
  CHECK_THAT(faults_in(cup),
             Catch::StartsWith("replay 0/1/ada/games/1.gloam: the claimed score is '999999'") &&
                 Contains("standings 0/0/ada/standings.json: it has ada at rank 1 with 999999"));
}

TEST_CASE("the audit names a changed seed") {
  StagedTournament cup = closed_cup();
  cup.games.at(3).setup.seed.action.at(0) ^= 1;
  CHECK_THAT(faults_in(cup),
             Contains("game 10/3/cy/games/3.gloam: the seed's action key is not the one"));
  cup.games.at(3).setup.seed.world.at(0) ^= 1;
  CHECK_THAT(faults_in(cup),
             Contains("game 10/3/cy/games/3.gloam: the seed's world key is not the one"));
  enter_game_again(cup, 3);
  CHECK_THAT(faults_in(cup), Catch::StartsWith("replay 0/3/cy/games/3.gloam: "));
}

TEST_CASE("the audit holds a shared seed to the secret and the words") {
  StagedTournament cup = closed_cup(shared_seed_rule);
  SECTION("another secret") {
    entry_fields(cup, 13).set("secret", std::string(64, 'a'));
    CHECK_THAT(faults_in(cup), Contains("rules 13/0//ledger.jsonl") &&
                                   Contains("secret does not match the commitment"));
  }
  SECTION("another word") {
    entry_fields(cup, 3).set("word", "another");
    CHECK_THAT(faults_in(cup),
               Contains("rules 13/0//ledger.jsonl") && Contains("words do not give the seed"));
  }
  SECTION("another dungeon for one entrant") {
    cup.games.at(2).setup.seed.world.at(0) ^= 1;
    enter_game_again(cup, 2);
    CHECK_THAT(faults_in(cup),
               Contains("rules 8/2/bob/") &&
                   Contains("game 0/2/bob/games/2.gloam: its world key is not the one"));
  }
}

TEST_CASE("the audit names two games with one action key") {
  StagedTournament cup = open_cup();
  add_bot_game(cup, "ada", "same");
  add_bot_game(cup, "bob", "same");
  cup.close();
  CHECK(faults_in(cup) == "game 0/2/bob/games/2.gloam: it has the same action key as game 1\n");
}

TEST_CASE("the audit names a dropped loss") {
  StagedTournament cup = closed_cup();
  const std::string receipt = protocol::receipt_for(cup.ledger().at(8));
  SECTION("its file") {
    cup.games.erase(2);
    CHECK_THAT(
        faults_in(cup),
        Contains(
            "game 8/2/bob/games/2.gloam: the ledger starts this game, but the bundle has no file"));
  }
  SECTION("its lines") {
    CHECK_THAT(faults_in(with_lines(
                   cup, [](auto& lines) { lines.erase(lines.begin() + 7, lines.begin() + 9); })),
               Contains("chain 10/3/cy/ledger.jsonl: it follows entry 7") &&
                   Contains("game 0/2//games/2.gloam: the ledger has no start"));
  }
  SECTION("its result, with the ledger signed again") {
    cup.entries.erase(cup.entries.begin() + 8);
    CHECK_THAT(faults_in(cup),
               Contains("game 8/2/bob/games/2.gloam: the ledger has its start, but no result"));
  }
  SECTION("every trace, which only a receipt shows") {
    cup.entries.erase(cup.entries.begin() + 7, cup.entries.begin() + 9);
    cup.games.erase(2);
    cup.verified.erase(2);
    cup.entries.pop_back();
    cup.enter_standings();
    CHECK(faults_in(cup).empty());
    CHECK_THAT(
        faults_of(audit_of(cup.bundle(), {.receipts = {receipt, "99-" + std::string(32, '0')}})),
        Contains("receipt 9/0//ledger.jsonl: it does not match the receipt " + receipt) &&
            Contains("is for none of this bundle's entries, which are 1 to 12"));
  }
}

TEST_CASE("the audit names a swapped player") {
  StagedTournament cup = closed_cup();
  daemon::Bundle swapped = cup.bundle();
  std::swap(swapped.games.at(1), swapped.games.at(2));
  CHECK_THAT(
      faults_in(swapped),
      Contains(
          "game 6/1/ada/games/1.gloam: the ledger's start has the game '1', but the file has '2'"));

  cup.games.at(1).setup.player = "bob";
  CHECK_THAT(faults_in(cup), Contains("game 6/1/ada/games/1.gloam: the ledger's start has the "
                                      "player 'ada', but the file has 'bob'"));
  entry_fields(cup, 6).set("player", "bob");
  entry_fields(cup, 7).set("player", "bob");
  CHECK_THAT(faults_in(cup), Contains("game 6/1/bob/games/1.gloam: the seed's action key is not "
                                      "the one that the ledger committed to"));
}

TEST_CASE("the audit names reordered entries") {
  StagedTournament cup = closed_cup();
  CHECK_THAT(faults_in(with_lines(cup, [](auto& lines) { std::swap(lines.at(6), lines.at(8)); })),
             Contains("chain 9/2/bob/ledger.jsonl: it follows entry 6"));
  std::rotate(cup.entries.begin() + 9, cup.entries.begin() + 11, cup.entries.begin() + 12);
  CHECK_THAT(faults_in(cup), Catch::StartsWith("rules 11/3/cy/ledger.jsonl: the tournament's rules "
                                               "refuse this 'start' entry: cup has closed"));
}

TEST_CASE("the audit names what differs in the standings and the rules") {
  StagedTournament cup = closed_cup("[[trophy]]\nname = 'Stairs'\nmilestone = 'depth'\n");
  CHECK(faults_in(cup).empty());
  daemon::Standings standings = daemon::standings_from_json(cup.standings);
  SECTION("a place") {
    const std::string last = standings.players.at(2).player;
    std::swap(standings.players.at(1).player, standings.players.at(2).player);
    cup.standings = daemon::standings_json(standings);
    CHECK_THAT(faults_in(cup),
               Contains("standings 14/0//standings.json: it is not the file whose hash"));
    publish_standings(cup, standings);
    CHECK_THAT(faults_in(cup), Catch::StartsWith("standings 0/0/" + last +
                                                 "/standings.json: it has " + last + " at rank 2"));
  }
  SECTION("a trophy") {
    standings.trophies.at(0).player = "eve";
    publish_standings(cup, standings);
    CHECK_THAT(faults_in(cup), Contains("it has the trophy 'Stairs' for eve"));
  }
  SECTION("a disqualification that is cut off") {
    cup.enter("disqualify", {{"player", "ada"}, {"reason", "a bot"}});
    const std::string before = cup.standings;
    cup.enter_standings();
    CHECK(faults_in(cup).empty());
    daemon::Bundle bundle = with_lines(cup, [](auto& lines) { lines.resize(14); });
    bundle.standings = before;
    CHECK_THAT(faults_in(bundle),
               Catch::StartsWith("chain 0/0//manifest.json: the seal does not match"));
  }
  SECTION("the rules") {
    ++cup.rules.attempts;
    CHECK_THAT(faults_in(cup), Catch::StartsWith("rules 1/0//rules.toml: "));
  }
}

TEST_CASE("a rejection or a void must have its cause in the game") {
  StagedTournament cup = open_cup();
  add_bot_game(cup, "ada", "ada");
  const auto closed = [&] {
    StagedTournament copy = cup;
    copy.close();
    return copy.bundle();
  };
  SECTION("a rejection") {
    cup.enter("verdict",
              {{"game", "1"}, {"player", "ada"}, {"verdict", "rejected"}, {"reason", "dislike"}});
    cup.verified.clear();
    CHECK_THAT(faults_in(closed()),
               Catch::StartsWith(
                   "replay 8/1/ada/games/1.gloam: the ledger rejects this game, but it verifies"));
    cup.games.at(1).result.set("score", 999'999);
    enter_game_again(cup, 1);
    const daemon::AuditReport report = audit_of(closed());
    CHECK(faults_of(report).empty());
    CHECK(report.rejected_games == 1);
  }
  SECTION("a void") {
    protocol::Replay& game = cup.games.at(1);
    const std::size_t key = game.log.size();
    const auto add_void = [&] {
      cup.enter("void", {{"game", "1"}, {"player", "ada"}, {"event", std::to_string(key)}});
      std::swap(cup.entries.at(6), cup.entries.at(7));
    };
    add_void();
    CHECK_THAT(faults_in(closed()),
               Catch::StartsWith("game 7/1/ada/games/1.gloam: the ledger voids event"));
    cup.entries.erase(cup.entries.begin() + 6);
    game.log.insert(game.log.end(), {protocol::key_event(protocol::key_of('!')),
                                     {.kind = protocol::EventKind::voided, .value = key}});
    game.ranked = false;
    enter_game_again(cup, 1);
    CHECK_THAT(faults_in(closed()),
               Catch::StartsWith("game 0/1/ada/games/1.gloam: the file voids event"));
    add_void();
    const daemon::AuditReport report = audit_of(closed());
    CHECK(faults_of(report).empty());
    CHECK(report.voided_games == 1);
  }
}

}  // namespace gloam::test
