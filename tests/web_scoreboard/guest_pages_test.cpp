#include <catch2/catch.hpp>
#include <fmt/core.h>

#include <regex>

#include "sql/store/guests/guest_games.hpp"
#include "tests/web_scoreboard/described_api.hpp"
#include "tests/web_scoreboard/staged_guests.hpp"
#include "web-scoreboard/guests/harmless_text.hpp"

namespace gloam::test {
namespace {

using Catch::Contains;
using GuestIds = std::vector<std::int64_t>;

/// Returns the ids of the links that end in `/KIND/ID`, in order.
GuestIds linked_guest_ids(const std::string& html, const std::string& kind) {
  const std::regex link('/' + kind + "/([0-9]+)\"");
  GuestIds ids;
  for (std::sregex_iterator match(html.begin(), html.end(), link), end; match != end; ++match) {
    ids.push_back(std::stoll(match->str(1)));
  }
  return ids;
}

GuestIds guest_ids_on_all_pages(const StagedSite& site, const std::string& target,
                                const std::string& kind) {
  GuestIds ids;
  for (std::string html = site.page(target); ids.size() < 100;
       html = site.page(link_called(html, "Next page"))) {
    const GuestIds more = linked_guest_ids(html, kind);
    REQUIRE_FALSE(more.empty());
    ids.insert(ids.end(), more.begin(), more.end());
    if (!contains(html, "Next page")) {
      break;
    }
  }
  return ids;
}

GuestIds guest_ids_in(const nlohmann::json& items) {
  GuestIds ids;
  for (const auto& item : items) {
    ids.push_back(item.at("id"));
  }
  return ids;
}

std::vector<TimedScreen> one_screen() { return numbered_screens(1, {}); }

}  // namespace

TEST_CASE("a user's bytes become text that steers nothing") {
  CHECK(web::harmless_text("a\tb\r\nd\xc3\xa9j\xc3\xa0 \xf0\x9f\x90\x89\n") == "a\tb\ndéjà 🐉\n");
  CHECK(web::harmless_text(std::string("\x1b[2J\r\0\a", 7)) == "␛[2J␍␀␇");
  CHECK(web::harmless_text("\x7f\xc2\x9b\xe2\x80\xae") == "���");
  CHECK(web::harmless_text("\xe9t\xe9") == "�t�");
  CHECK(web::harmless_text("\xc0\x9b\xed\xa0\x80\xe2\x82") == "�������");
}

TEST_CASE("the navigation leads to guest games only once there are some") {
  StagedSite site;
  site.account("ada");
  site.start();
  CHECK_THAT(site.page("/scores"), !Contains("/guests\""));
  CHECK_THAT(site.page("/guests"), Contains("hosts no guest games"));
  sql::announce_guest_game(site.database, {"results", "Results & Co", "xlogfile", false}, "");
  CHECK(link_called(site.page("/scores"), "Guests") == "/guests");
  CHECK(link_called(site.page("/guests"), "Results &amp; Co") == "/guests/results");
  CHECK_THAT(site.page("/guests/Results"), Contains("no result for this board yet"));
  CHECK_THAT(site.page("/players/ada"), !Contains("Guest games"));
}

TEST_CASE_METHOD(StagedGuests, "a guest game's boards are paged through ties") {
  report({.score = 50, .ended_at = 5000});
  report({.player = "stranger", .score = 900, .ended_at = 4000, .death = "ascended"});
  report({.score = 50, .ended_at = 5000, .death = "quit"});
  report({.score = 99999, .ended_at = 6000, .flags = "0x1"});
  report({.score = 50, .ended_at = 5000, .death = "escaped"});
  report({.score = -3, .ended_at = 3000});
  report({.score = 70, .ended_at = 7000}, "crawl");
  start();
  const DescribedApi api(*server);
  const std::vector<std::tuple<std::string, std::string, GuestIds>> lists{
      {"/guests/nethack?", "/api/v1/guests/nethack/results?", {2, 1, 3, 5, 6}},
      {"/guests/nethack?by=latest&",
       "/api/v1/guests/nethack/results?by=latest&",
       {4, 5, 3, 1, 2, 6}},
      {"/players/ADA/guests?", "/api/v1/players/ada/guests?", {7, 4, 5, 3, 1, 6}}};
  for (const auto& [address, api_address, ids] : lists) {
    CHECK(guest_ids_on_all_pages(*this, address + "limit=2", "results") == ids);
    CHECK(guest_ids_in(api.all_pages(api_address + "limit=2")) == ids);
    CHECK_THAT(page(address), Contains("reported by the game") && !Contains("verified"));
  }
  const std::string first = page("/guests/nethack?limit=2");
  CHECK_THAT(prose_of(first), Contains("1 stranger Val Hum Fem Law won ascended"));
  CHECK_THAT(first, !Contains("/players/stranger") && Contains("/players/ada"));
  CHECK_THAT(prose_of(page(link_called(first, "Next page"))),
             Contains("3 ada") && Contains("4 ada"));
  CHECK(linked_guest_ids(page("/guests"), "results") == GuestIds{7, 2, 1, 3, 5, 6});
  CHECK(linked_guest_ids(page("/players/ada"), "results") == GuestIds{7, 4, 5, 3, 1});
  CHECK(link_called(page("/players/ada"), "All results") == "/players/ada/guests");

  const auto win = api.get("/api/v1/guests/nethack/results/2");
  CHECK(win.at("verified") == false);
  CHECK(win.at("has_account") == false);
  CHECK(win.at("won") == true);
  CHECK(win.at("dump").is_null());
  CHECK_THAT(page(api.target_of(win.at("page"))), !Contains("The dump") && !Contains("Recordings"));
  CHECK_THAT(page("/guests/nethack/results/4"), Contains("wizard or explore mode"));
}

TEST_CASE_METHOD(StagedGuests, "what is missing among guest games is named") {
  report({});
  start();
  CHECK_THAT(page("/guests/angband"), Contains("reports no results") && !Contains("own log") &&
                                          Contains("cannot be played here"));
  const std::vector<std::tuple<std::string, int, std::string>> refusals{
      {"/guests/rogue", 404, "no guest game 'rogue'"},
      {"/guests/rogue/xlogfile", 404, "no guest game 'rogue'"},
      {"/guests/angband/logfile", 404, "keeps no log"},
      {"/guests/crawl/results/1", 404, "no result '1' of crawl"},
      {"/guests/nethack/results/99999999999999999999", 404, "no result"},
      {"/guests/nethack/results/1/dump.txt", 404, "wrote no dump"},
      {"/guests/nethack/results/1/2", 404, "nothing at"},
      {"/guests//results/1", 404, "nothing at"},
      {"/guests/nethack?by=turns", 400, "'by'"},
      {"/guests/nethack?cursor=00", 400, "'cursor'"},
      {"/players/bob/options/nethack", 404, "no player 'bob'"},
      {"/players/ada/options/rogue", 404, "no guest game 'rogue'"},
      {"/players/ada/options/angband", 404, "no options file"},
      {"/recordings/1", 404, "no recording '1'"},
      {"/recordings/one/replay.ttyrec", 404, "no recording 'one'"}};
  for (const auto& [target, status, cause] : refusals) {
    CAPTURE(target);
    const Fetched answer = server->get(target);
    CHECK(answer.status == status);
    CHECK_THAT(answer.body, Contains(cause));
  }
}

TEST_CASE_METHOD(StagedGuests, "a guest game's words and dump are inert") {
  report({.death = "killed by <b>\"it\"\xff", .dump = "<script>x</script>\x1b[2J\xff {{id}}\r\n"});
  start();
  const std::string html = page("/guests/nethack/results/1");
  CHECK_THAT(html, Contains("&lt;script&gt;x&lt;/script&gt;␛[2J� {{id}}\n") && !Contains("<b>"));
  const Fetched text = server->get(link_called(html, "As plain text"));
  CHECK(text.header("content-type") == "text/plain; charset=utf-8");
  CHECK(text.body == "<script>x</script>␛[2J� {{id}}\n");
  CHECK(DescribedApi(*server).get("/api/v1/guests/nethack/results/1").at("fate") ==
        "killed by <b>\"it\"?");
}

TEST_CASE_METHOD(StagedGuests, "an options file is public until its account is deleted") {
  start();
  CHECK(server->get("/players/ada/options/nethack").body == "OPTIONS=color\n");
  sql::save_guest_options(database, account("ada").id, "nethack", "OPTIONS=pettype:cat\x1b]0;\n");
  const Fetched own = server->get(link_called(page("/players/ada"), "NetHack"));
  CHECK(own.header("content-type") == "text/plain; charset=utf-8");
  CHECK(own.body == "OPTIONS=pettype:cat␛]0;\n");
  CHECK(server->get("/players/ADA/options/NetHack").body == own.body);
  sql::delete_account(database, account("ada"));
  CHECK(server->get("/players/ada/options/nethack").status == 404);
  CHECK_THAT(page("/players/ada"), !Contains("/options/"));
}

TEST_CASE_METHOD(StagedGuests, "a guest game's log is served by ranges under both names") {
  std::string log;
  for (int score = 0; score < 40; ++score) {
    const StagedResult result{.score = score, .death = "caf\xe9" + std::string(8000, 'x')};
    report(result);
    report({.score = score}, "crawl");
    log += result.line();
  }
  start();
  const std::string path = link_called(page("/guests/nethack"), "The game's own log");
  CHECK(path == "/guests/nethack/xlogfile");
  CHECK((server->get(path).body == log));
  CHECK((server->get("/guests/nethack/logfile").body == log));
  CHECK(server->get(path, {"--head", "--range", "5-"}).header("content-length") ==
        std::to_string(log.size()));

  const Fetched part = server->get(path, {"--range", "9000-200000"});
  CHECK(part.status == 206);
  CHECK(part.header("content-range") == fmt::format("bytes 9000-200000/{}", log.size()));
  CHECK((part.body == log.substr(9000, 191001)));

  const Words after_the_end{"--range", fmt::format("{}-", log.size())};
  CHECK(server->get(path, after_the_end).status == 416);
  report({.score = 777});
  CHECK(server->get(path, after_the_end).body == StagedResult{.score = 777}.line());

  const auto games = DescribedApi(*server).get("/api/v1/guests");
  CHECK(games.at(0).at("log").is_null());
  CHECK_THAT(games.at(1).at("log").get<std::string>(), Catch::EndsWith("/guests/crawl/logfile"));
}

TEST_CASE_METHOD(StagedGuests, "recordings are listed unless their player refuses watchers") {
  report({.ended_at = 1'700'001'000});
  record(one_screen(), 1'699'999'000);
  record(one_screen(), 1'700'000'000.75);
  record(one_screen(), 1'700'000'000.25);
  record(one_screen(), 1'700'000'950);
  record(one_screen(), 1'700'002'000);
  record(one_screen(), 1'700'000'500, "ada", "angband");
  record(one_screen(), 1'700'000'500, "bob");
  start();
  const DescribedApi api(*server);
  const GuestIds latest_first{5, 4, 6, 2, 3, 1};
  CHECK(guest_ids_on_all_pages(*this,
                               link_called(page("/players/ada"), "All recordings") + "?limit=1",
                               "recordings") == latest_first);
  CHECK(guest_ids_in(api.all_pages("/api/v1/players/ada/recordings?limit=4")) == latest_first);
  CHECK(linked_guest_ids(page("/guests/nethack/results/1"), "recordings") == GuestIds{3, 2, 4});
  CHECK(guest_ids_in(api.get("/api/v1/guests/nethack/results/1").at("recordings")) ==
        GuestIds{3, 2, 4});

  refuse_watchers();
  CHECK_THAT(page("/players/ada"), !Contains("/recordings") && Contains("/results/1"));
  CHECK_THAT(page("/guests/nethack/results/1"), !Contains("/recordings"));
  CHECK(api.get("/api/v1/guests/nethack/results/1").at("recordings").empty());
  api.fetch("/api/v1/players/ada/recordings", 403);
  for (const char* const target : {"/players/ada/recordings", "/recordings/2",
                                   "/recordings/2/vacancy", "/recordings/2/replay.ttyrec"}) {
    CAPTURE(target);
    CHECK(server->get(target).status == 403);
  }
  CHECK(WebSocket(server->web_port(), "/socket/recordings/2").status() == 403);
  CHECK(server->get("/recordings/7").status == 200);
}

}  // namespace gloam::test
