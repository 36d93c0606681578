#include <catch2/catch.hpp>

#include "sql/store/ledger/server_keys.hpp"
#include "tests/web_scoreboard/staged_site.hpp"
#include "web-scoreboard/frame/wording.hpp"

namespace gloam::test {

using Catch::Contains;

TEST_CASE("numbers and durations are worded for reading") {
  CHECK(web::grouped(999) == "999");
  CHECK(web::grouped(1'234'567) == "1,234,567");
  CHECK(web::grouped(-123) == "-123");
  CHECK(web::grouped(-1000) == "-1,000");
  CHECK(web::duration_text(59) == "59 s");
  CHECK(web::duration_text(725) == "12 min 5 s");
  CHECK(web::duration_text(12'000) == "3 h 20 min");
  CHECK(web::counted(1, "game") == "1 game");
  CHECK(web::counted(1200, "game") == "1,200 games");
  CHECK(web::percentage(1, 8) == "12.5%");
  CHECK(web::percentage(0, 0) == "–");
}

TEST_CASE_METHOD(StagedSite, "a new server says how to join and every list says what to do next") {
  start();
  const std::string front = prose_of(page("/?utm_source=friend"));
  CHECK_THAT(front, Contains("ssh -p " + std::to_string(server->port()) + " play@127.0.0.1"));
  CHECK_THAT(front, Contains("telnet 127.0.0.1 " + std::to_string(server->telnet_port())));
  const std::string greeting = server->greeting();
  const std::size_t host_key = greeting.find("SHA256:", greeting.find("Host key"));
  CHECK_THAT(front, Contains(greeting.substr(host_key, greeting.find(' ', host_key) - host_key)));
  CHECK_THAT(front, Contains(protocol::fingerprint(sql::signing_key(database).public_key())));
  CHECK_THAT(page("/games"), Contains("<title>Games · Gloam</title>"));
  CHECK_THAT(front, Contains("Nobody has won here yet"));

  for (const char* const target : {"/", "/scores", "/scores?by=streak", "/stats", "/games"}) {
    CHECK(link_called(page(target), "Play in the browser") == "/play");
  }
  for (const char* const name : {"JSON API", "Feed of wins", "xlogfile", "livelog"}) {
    CHECK(server->get(link_called(page("/"), name)).status == 200);
  }
}

TEST_CASE_METHOD(StagedSite, "the command that joins has the address that the operator gave") {
  start({"--set", "ssh.address=gloam.example", "--set", "telnet.address=[2001:db8::1]:2323"});
  CHECK_THAT(page("/"),
             Contains(">ssh play@gloam.example<") && Contains(">telnet 2001:db8::1 2323<"));
}

TEST_CASE_METHOD(StagedSite, "the front page has the latest wins and deaths") {
  stage("ada", {{"outcome", "won"}, {"cause", "took the ember"}, {"score", "12345"}});
  stage("bob", {{"cause", "killed by a moth"}});
  stage("cy", {{"cause", "burnt to death"}});
  stage("dee", {{"outcome", "quit"}});
  start();
  const std::string front = prose_of(page("/"));
  CHECK_THAT(front, Contains("All wins ada took the ember 12,345"));
  CHECK_THAT(front,
             Contains("What kills people cy burnt to death") && Contains("bob killed by a moth"));
  CHECK_THAT(front, !Contains(" dee "));
}

TEST_CASE_METHOD(StagedSite, "text from operators and engines and visitors stays text") {
  const std::string hostile = "\"><img src=x>{{server}}";
  stage("ada", {{"cause", hostile},
                {"killer", hostile},
                {"place", hostile},
                {"background", hostile},
                {"people", hostile}});
  start({"--set", "server.name=" + hostile, "--set", "server.news=news " + hostile});
  const std::string escaped = "&quot;&gt;&lt;img src=x&gt;{{server}}";
  const std::string encoded = "%22%3E%3Cimg%20src=x%3E%7B%7Bserver%7D%7D";
  for (const std::string& target :
       Words{"/", "/scores", "/stats", "/players/ada", "/games", "/players/" + encoded,
             "/games?q=" + encoded, "/games?player=" + encoded, "/games?killer=" + encoded,
             "/scores?ruleset=" + encoded, "/scores?by=" + encoded, "/scores?" + encoded}) {
    INFO(target);
    CHECK_THAT(browse(target).body, Contains(escaped) && !Contains("<img src=x"));
  }
  CHECK_THAT(page("/"), Contains("news " + escaped));
  CHECK_THAT(page("/games?q=" + encoded), Contains("value=\"" + escaped + '"'));
  CHECK(listed(link_called(page("/stats"), escaped)) == std::vector<std::int64_t>{1});
}

TEST_CASE_METHOD(StagedSite, "a page names a bad parameter and an unknown player") {
  account("ada");
  start();
  const std::vector<std::pair<std::string, std::string>> mistakes{
      {"/scores?by=luck", "by"},           {"/scores?mode=chess", "mode"},
      {"/scores?mode=tutorial", "mode"},   {"/scores?period=soon", "period"},
      {"/scores?cursor=zz", "cursor"},     {"/scores?limit=0", "limit"},
      {"/scores?peeple=Delver", "peeple"}, {"/stats?bots=maybe", "bots"},
      {"/games?outcome=fled", "outcome"},  {"/games?q=" + std::string(201, 'a'), "q"},
      {"/players/ada?mode=chess", "mode"}};
  for (const auto& [target, parameter] : mistakes) {
    INFO(target);
    const Fetched answer = browse(target);
    CHECK(answer.status == 400);
    CHECK_THAT(answer.body, Contains("&apos;" + parameter + "&apos;"));
  }
  const Fetched unknown = browse("/players/nobody");
  CHECK(unknown.status == 404);
  CHECK_THAT(unknown.header("content-type"), Contains("text/html"));
  CHECK_THAT(unknown.body, Contains("nobody"));
}

}  // namespace gloam::test
