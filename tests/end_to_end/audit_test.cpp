#include <catch2/catch.hpp>

#include "game/tools/batch/luck_totals.hpp"
#include "game/tools/bot/play.hpp"
#include "tests/support/fixtures/audits.hpp"
#include "tests/support/fixtures/games.hpp"
#include "tests/support/fixtures/tournaments.hpp"

namespace gloam::test {
namespace {

using Catch::Contains;

Ran gloam_audit(const Scratch& scratch, const Words& words) {
  return run(Words{"env", "XDG_CONFIG_HOME=" + scratch / "config", gloam_program(), "audit",
                   "--data", scratch / "no-data"} +
             words);
}

/// The first of the rewinding bot's games in which it escaped often enough to be flagged.
void add_lucky_cheat(ops::StagedTournament& cup, const std::string& player) {
  for (int number = 1; number <= 200; ++number) {
    const protocol::Setup setup =
        cup.next_setup(player, protocol::seed_from_text(std::to_string(number)));
    const auto [game, deaths_undone] = tools::play_with_rewinds(setup, {}, {.most_deaths = 2000});
    if (deaths_undone > 0 && tools::count_luck(setup, game.log).flagged_at_million > 0) {
      cup.add_game(daemon::Sandbox(), setup, game.log);
      return;
    }
  }
  FAIL("no rewound game is flagged");
}

}  // namespace

TEST_CASE("gloam audit tells a sound bundle from a faulty one and from an unreadable one") {
  const Scratch scratch;
  ops::StagedTournament cup = closed_cup();
  const std::string file = daemon::encode_bundle(cup.bundle());
  const std::string sound = scratch.write("sound.tar", file);
  const std::string receipt = protocol::receipt_for(cup.ledger().at(6));
  const Ran unknown = gloam_audit(scratch, {sound, "--no-luck"});
  CHECK(unknown.status == 2);
  CHECK_THAT(unknown.output, !Contains("SOUND") && Contains("--key"));
  const Ran good = gloam_audit(scratch, {sound, "--key", cup_key(cup), "--receipt", receipt,
                                         "--no-luck", "--report", scratch / "report.json"});
  CHECK(good.status == 0);
  CHECK_THAT(good.output, Contains("SOUND") && Contains(cup_key(cup)) &&
                              Contains(receipt + " is found") && Contains("Standings"));
  CHECK(nlohmann::json::parse(contents_of(scratch / "report.json")).at(0).at("verified") == 3);
  CHECK_FALSE(std::filesystem::exists(scratch / "no-data"));
  CHECK_THAT(good.errors, Contains("is now trusted"));
  const Ran remembered = gloam_audit(scratch, {sound, "--no-luck"});
  CHECK(remembered.status == 0);
  CHECK_THAT(remembered.output, Contains("which you trust"));
  const std::string invented =
      scratch.write("invented.tar", daemon::encode_bundle(closed_cup().bundle()));
  CHECK(gloam_audit(scratch, {invented, "--no-luck"}).status == 2);

  cup.games.erase(2);
  const std::string faulty = scratch.write("faulty.tar", daemon::encode_bundle(cup.bundle()));
  const Ran bad =
      gloam_audit(scratch, {faulty, "--no-luck", "--json", "--report", scratch / "report.txt"});
  CHECK(bad.status == 1);
  CHECK(nlohmann::json::parse(bad.output).at(0).at("faults").at(0).at("player") == "bob");
  CHECK_THAT(contents_of(scratch / "report.txt"),
             Contains("FAULTY") && Contains("entry 8, game 2, player bob, games/2.gloam: "));

  const auto cannot = [&](const Words& words, const std::string& cause) {
    const Ran ran = gloam_audit(scratch, words);
    CHECK(ran.status == 2);
    CHECK_THAT(ran.errors, Contains(cause));
  };
  cannot({scratch.write("cut.tar", file.substr(0, file.size() / 2))},
         "cut.tar: the bundle is truncated");
  std::filesystem::resize_file(scratch / "cut.tar", 2 * daemon::most_bundle_bytes);
  cannot({scratch / "cut.tar"}, "too large");
  cannot({"/dev/zero"}, "neither a replay file nor an audit bundle");
  cannot({scratch / "absent.tar"}, "No such file");
  cannot({}, "--tournament NAME");
  cannot({sound, "--key", ""}, "32 hexadecimal digits");
  cannot({sound, "--receipt", "7"}, "a receipt is");
  cannot({sound, "--engine", stand_in_engine()}, "has ruleset 0123456789abcdef");
  cannot({sound, "--report", sound}, "would overwrite");
}

TEST_CASE("gloam audit flags a rewinder in a bundle or a lone replay and still exits with 0") {
  const Scratch scratch;
  ops::StagedTournament cup = open_cup();
  add_bot_game(cup, "ada", "ada");
  add_lucky_cheat(cup, "bob");
  cup.close();
  daemon::Bundle bundle = cup.bundle();
  const std::string lone = scratch.write("2.gloam", bundle.games.at(2));
  const Ran ran = gloam_audit(scratch, {scratch.write("cup.tar", daemon::encode_bundle(bundle)),
                                        lone, "--key", cup_key(cup), "--json"});
  CHECK(ran.status == 0);
  const auto reports = nlohmann::json::parse(ran.output);
  const auto& luck = reports.at(0).at("luck");
  CHECK(luck.at("tested") == 2);
  REQUIRE(luck.at("flags").size() == 1);
  CHECK(luck.at("flags").at(0).at("player") == "bob");
  CHECK(reports.at(1).at("luck").at("flags") == luck.at("flags"));

  CHECK(gloam_audit(scratch, {lone, "--no-luck", "--key", std::string(32, '0')}).status == 1);
  cup.games.at(2).result.set("score", 1);
  const Ran forged = gloam_audit(scratch, {scratch.write("2.gloam", cup.bundle().games.at(2))});
  CHECK(forged.status == 1);
  CHECK_THAT(forged.output, Contains("the claimed score is '1'"));
}

TEST_CASE("a server's tournament passes its audit across changes of key") {
  const Server server;
  for (const char* player : {"ada", "bob"}) {
    server.add_player(player);
  }
  create_tournament(server, cup_rules("cup", "shared_seed = true\n"));
  create_tournament(server, cup_rules("other"));
  let_bot_play_in(server, "ada", "cup");
  let_bot_play_in(server, "ada", "other");
  REQUIRE(server.gloam({"ledger", "rotate-key"}).status == 0);
  let_bot_play_in(server, "bob", "cup");
  const Ran early = server.gloam({"audit", "--tournament", "cup"});
  CHECK(early.status == 2);
  CHECK_THAT(early.errors, Contains("no bundle until it has closed"));

  close_tournament(server, "cup");
  REQUIRE(server.gloam({"ledger", "rotate-key"}).status == 0);
  const Ran ran = server.gloam({"audit", "--tournament", "CUP", "--no-luck", "--json"});
  INFO(ran.output << ran.errors);
  REQUIRE(ran.status == 0);
  const auto report = nlohmann::json::parse(ran.output).at(0);
  CHECK(report.at("verified") == 2);
  CHECK(report.at("keys").size() == 3);
}

TEST_CASE("the audit shows what the staff did to a tournament's players, and no address") {
  const Server server;
  for (const char* player : {"ada", "bob", "cy"}) {
    server.add_player(player);
  }
  create_tournament(server, cup_rules("cup", "invited = ada, BOB\n"));
  Client ada = play_in(server, "ada", "cup");
  begin_game(ada);
  const auto order = [&](const Words& words) {
    REQUIRE(server.gloam(Words{"admin"} + words).status == 0);
  };
  order({"ban", "127.0.0.1", "floods from 127.0.0.1"});
  ada.await_exit();
  REQUIRE(eventually([&] {
    return contains(server.gloam({"ledger", "export"}).output, R"("player":"ada","tournaments")");
  }));
  order({"unban", "127.0.0.1"});
  for (const char* act : {"kick", "ban", "unban", "reset-password"}) {
    order({act, "bob"});
    order({act, "cy"});
  }
  close_tournament(server, "cup");
  order({"kick", "ada"});

  const Ran ran = server.gloam(
      {"audit", "--tournament", "cup", "--no-luck", "--report", server.scratch() / "report.json"});
  CHECK(ran.status == 0);
  CHECK_THAT(ran.output, Contains("bob was banned by (operator)"));
  const auto report = nlohmann::json::parse(contents_of(server.scratch() / "report.json"));
  Words acts;
  for (const auto& act : report.at(0).at("interventions")) {
    acts.push_back(act.at("kind").get<std::string>() + ' ' + act.at("player").dump());
  }
  CHECK(acts == Words{"address_ban null", R"(address_ban "ada")", "address_unban null",
                      R"(kick "bob")", R"(ban "bob")", R"(unban "bob")", R"(password "bob")"});
  CHECK_THAT(server.gloam({"ledger", "export"}).output, !Contains("127.0") && !Contains("\"cy\""));
  REQUIRE(eventually(
      [&] { return contains(server.get("/api/v1/ledger?tournament=cup").body, "address_unban"); }));
}

TEST_CASE("the audit shows bans that are older than the tournament, and its title readably") {
  const Server server;
  for (const char* player : {"ada", "bob", "cy"}) {
    server.add_player(player);
  }
  for (const char* target : {"bob", "cy", "192.0.2.1"}) {
    REQUIRE(server.gloam({"admin", "ban", target, "triché"}).status == 0);
  }
  create_tournament(server, cup_rules("cup", "invited = ada, bob\ntitle = \"Coupe d’été\"\n"));
  close_tournament(server, "cup");

  const Ran ran = server.gloam(
      {"audit", "--tournament", "cup", "--no-luck", "--report", server.scratch() / "report.json"});
  CHECK(ran.status == 0);
  CHECK_THAT(ran.output, Contains("Coupe d'ete"));
  Words acts;
  const auto report = nlohmann::json::parse(contents_of(server.scratch() / "report.json"));
  for (const auto& act : report.at(0).at("interventions")) {
    acts.push_back(act.at("kind").get<std::string>() + ' ' + act.at("player").dump());
  }
  CHECK(acts == Words{"address_ban null", R"(ban "bob")"});
  CHECK_THAT(server.gloam({"admin", "bans"}).output, Contains("bob: triche"));
}

}  // namespace gloam::test
