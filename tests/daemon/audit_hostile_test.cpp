#include <catch2/catch.hpp>
#include <nlohmann/json.hpp>

#include "daemon/base/system/text.hpp"
#include "daemon/tournaments/audit/bundle/members.hpp"
#include "daemon/tournaments/audit/report/luck_chart.hpp"
#include "tests/support/fixtures/audits.hpp"
#include "tests/support/fixtures/basics.hpp"
#include "tests/support/fixtures/process.hpp"

namespace gloam::test {
namespace {

using Catch::Contains;

daemon::Bundle small_bundle() {
  return {.tournament = "cup",
          .rules_text = "rules",
          .ledger = "ledger",
          .standings = "{}",
          .games = {{7, std::string(2000, 'g')}},
          .engines = {{std::string(64, 'a'), {"vax", "commit", "program"}}},
          .seal = {.bytes = std::string(64, 's')}};
}

/// Returns a tar of `members` followed by the small bundle's members, except `replaced`.
std::string bundle_with(std::vector<daemon::TarMember> members, const std::string& replaced = "") {
  std::map<std::string, std::string> own;
  daemon::read_bundle_members(
      daemon::encode_bundle(small_bundle()),
      {.admit = [](const auto&, auto) {},
       .take = [&](const auto& name, auto bytes) { own[name] = std::move(bytes); }});
  own.erase(replaced);
  members.reserve(members.size() + own.size());
  for (const auto& [name, bytes] : own) {
    members.push_back({name, bytes});
  }
  return daemon::write_tar(members, daemon::TarKind::portable);
}

}  // namespace

TEST_CASE("a bundle is a plain tar that survives unpacking and packing") {
  const Scratch scratch;
  const std::string file = scratch.write("cup.tar", daemon::encode_bundle(small_bundle()));
  std::filesystem::create_directory(scratch / "in");
  REQUIRE(run({"tar", "-xf", file, "-C", scratch / "in"}).status == 0);
  CHECK(contents_of(scratch / "in/rules.toml") == "rules");
  CHECK_THAT(contents_of(scratch / "in/README.txt"), Contains("gloam audit"));
  const auto packed_again = [&] { return run({"tar", "-c", "-C", scratch / "in", "."}).output; };
  CHECK(daemon::decode_bundle(packed_again()) == small_bundle());

  SECTION("but not with a symbolic link") {
    std::filesystem::create_symlink("7.gloam", scratch / "in/games/8.gloam");
  }
  SECTION("or a hard link") {
    std::filesystem::create_hard_link(scratch / "in/games/7.gloam", scratch / "in/games/8.gloam");
  }
  CHECK_THROWS_WITH(daemon::decode_bundle(packed_again()), Contains("is not a plain file"));
}

TEST_CASE("a bundle that is cut short anywhere is refused") {
  const std::string file = daemon::encode_bundle(small_bundle());
  for (std::size_t length = 0; length < file.find_last_not_of('\0') + 1024; length += 128) {
    CHECK_THROWS_AS(daemon::decode_bundle(file.substr(0, length)), protocol::FormatError);
  }
  CHECK_THROWS_WITH(daemon::decode_bundle(file.substr(0, 4096)), Contains("truncated"));
  CHECK_THROWS_WITH(daemon::decode_bundle(file + file), Contains("stray bytes"));
  CHECK_THROWS_WITH(daemon::decode_bundle("X" + file.substr(1)), Contains("damaged"));
  CHECK_THROWS_WITH(daemon::decode_bundle(std::string(4096, 'x')),
                    Contains("neither a replay file nor an audit bundle"));
}

TEST_CASE("a bundle with an odd member is refused") {
  const auto refuses = [](const std::string& file, const std::string& cause) {
    CHECK_THROWS_WITH(daemon::decode_bundle(file), Contains(cause));
  };
  for (const char* name : {"../rules.toml", "/rules.toml", "games/../7.gloam", "games/07.gloam",
                           "games/-1.gloam", "engines/a", "notes.txt"}) {
    refuses(bundle_with({{name, "x"}}), "does not belong");
  }
  refuses(bundle_with({{"\x1b[2J", "x"}}), "'?[2J' does not belong");
  refuses(bundle_with({{"./games/7.gloam", "x"}}), "has 'games/7.gloam' twice");
  refuses(bundle_with({}, "ledger.jsonl"), "has no ledger.jsonl");
  refuses(bundle_with({{"VERSION", "2\n"}, {"new", "x"}}, "VERSION"), "format version '2'");
  refuses(bundle_with({{"manifest.json", std::string(16'000, '[')}}, "manifest.json"),
          "manifest.json cannot be read");
  refuses(bundle_with({{"rules.toml", std::string(70'000, '#')}}, "rules.toml"),
          "rules.toml is too large");

  daemon::Bundle crowded = small_bundle();
  for (std::size_t number = 0; number < daemon::most_bundle_engines; ++number) {
    crowded.engines[protocol::to_hex(protocol::digest(std::to_string(number)))] = {};
  }
  refuses(daemon::encode_bundle(crowded), "more than 16 engines");
}

TEST_CASE("a member's size is refused before its contents are read") {
  const Scratch scratch;
  std::filesystem::create_directory(scratch / "games");
  const auto header_of = [&](const std::string& name) {
    std::filesystem::resize_file(scratch.write(name, ""), 900'000'000);
    return run({"sh", "-c", R"(tar -c -C "$0" "$1" | head -c 512)", scratch / "", name}).output +
           std::string(2048, '\0');
  };
  CHECK_THROWS_WITH(daemon::decode_bundle(header_of("games/1.gloam")), Contains("too large"));
  CHECK_THROWS_WITH(daemon::decode_bundle(header_of("ledger.jsonl")),
                    Contains("truncated in 'ledger.jsonl'"));
}

TEST_CASE("a ledger of rubbish is given up early") {
  protocol::start_crypto();
  daemon::Bundle bundle = small_bundle();
  bundle.ledger = std::string(1'000'000, '\n');
  const daemon::AuditReport report = audit_of(bundle);
  CHECK(report.verdict() == "faulty");
  CHECK(report.faults.size() == daemon::AuditReport::most_faults);
  CHECK(report.fault_count < 600);
  CHECK_THAT(report.faults.at(0).what, Contains("line 1 cannot be read"));
}

TEST_CASE("a bundle's text cannot drive the terminal or the shell") {
  ops::StagedTournament cup = closed_cup();
  const std::string nasty = "\x1b]0;x\a\xc2\x9b\nSOUND; touch x";
  for (auto& [id, game] : cup.games) {
    game.source_commit = std::string(40, 'a') + nasty;
  }
  cup.games.at(2).setup.player = nasty;
  cup.games.at(3).engine_hash = nasty;
  daemon::Bundle bundle = cup.bundle();
  bundle.tournament += GENERATE_COPY(std::string(), nasty);
  const daemon::AuditReport report = audit_of(bundle);
  CHECK(report.verdict() == "faulty");
  for (const std::string& line :
       daemon::lines_of(daemon::report_text(report) + daemon::report_json({report}))) {
    CHECK(line == daemon::printable(line));
    CHECK_FALSE(line.starts_with("SOUND"));
    CHECK_FALSE(contains(line, "git checkout"));
  }
}

TEST_CASE("an engine that keeps failing is given up") {
  const daemon::Rules rules = open_cup().rules;
  ops::StagedTournament cup(daemon::Engine::load(daemon::Sandbox(), contents_of(stand_in_engine())),
                            rules);
  cup.enter("join", {{"player", "crasher"}});
  cup.open();
  for (int count = 0; count < 300; ++count) {
    cup.add_game(daemon::Sandbox(), cup.next_setup("crasher", protocol::random_seed()),
                 {{.kind = protocol::EventKind::forced_end}});
    cup.games.rbegin()->second.log = {protocol::key_event(protocol::key_of('!'))};
  }
  cup.close();
  const daemon::AuditReport report = audit_of(cup.bundle());
  CHECK_THAT(report.trouble, Contains("the engine failed too often"));
  CHECK_THAT(faults_of(report), Contains("replay 0/1/crasher/games/1.gloam: the engine") &&
                                    !Contains("replay 0/300/"));
}

TEST_CASE("a flagged game has its turns listed and charted") {
  const daemon::Luck luck{.risks = {{100, 110, 0}, {200, 220, 0}, {300, 330, 0}, {400, 550, 0}}};
  CHECK(daemon::joined(daemon::luck_chart(luck), "\n") == R"(         1 |-------------|
     10^-1 |             *-------------|
     10^-2 |                           |
     10^-3 |                           *-------------|
     10^-4 |                                         |
     10^-5 |                                         *-------------|
     10^-6 |.......................................................| flagged
     10^-7 |                                                       *
           +--------------------------------------------------------
      turn             110           220           330           550)");
  const daemon::AuditReport report{.luck_tested_games = 1, .flags = {{7, "eve", luck}}};
  CHECK(report.verdict() == "sound");
  CHECK_THAT(daemon::report_text(report),
             Contains("game 7 of eve") && Contains("220      200   0 of 64         1 in 4,225") &&
                 Contains("disqualifies nobody"));
  const auto flag =
      nlohmann::json::parse(daemon::report_json({report})).at(0).at("luck").at("flags").at(0);
  CHECK(flag.at("risks").at(1).at("turn") == 220);
  CHECK(flag.at("risks").at(1).at("log10_product").get<double>() == Approx(-3.626).margin(0.001));
}

}  // namespace gloam::test
