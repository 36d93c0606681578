#include <catch2/catch.hpp>
#include <fmt/core.h>

#include "daemon/base/system/text.hpp"
#include "tests/support/fixtures/games.hpp"
#include "tests/support/fixtures/server.hpp"

namespace gloam::test {
namespace {

protocol::Fields feed_fields(std::string_view line) {
  protocol::Fields fields;
  while (!line.empty()) {
    const std::string_view field = line.substr(0, line.find_first_of("\t\n"));
    REQUIRE(std::ranges::count(field, '=') == 1);
    fields.set(field.substr(0, field.find('=')), field.substr(field.find('=') + 1));
    line.remove_prefix(std::min(line.size(), field.size() + 1));
  }
  return fields;
}

/// Adds lines of 100 bytes, each with its number.
std::string fill_xlogfile(const Server& server, int count) {
  server.database().run(R"(
    select append_to_feed('xlogfile', array_agg(n::bigint), array_agg(0),
                          array_agg(lpad(n::text, 99, '.') || E'\n'))
    from generate_series(1, $1) n)",
                        {count});
  std::string text;
  for (int number = 1; number <= count; ++number) {
    text += fmt::format("{:.>99}\n", number);
  }
  return text;
}

/// Returns the value of an XPath expression.
std::string atom_value(const Fetched& feed, const std::string& expression) {
  // xmllint's option has no way to name a namespace.
  const std::string declaration = R"( xmlns="http://www.w3.org/2005/Atom")";
  std::string document = feed.body;
  document.erase(document.find(declaration), declaration.size());
  const Ran ran =
      run({"xmllint", "--nonet", "--xpath", "string(" + expression + ")", "-"}, document);
  REQUIRE(ran.errors.empty());
  return std::string(daemon::trimmed(ran.output));
}

}  // namespace

TEST_CASE("a poller follows a game through the livelog and the xlogfile") {
  const Server server;
  for (const char* const feed : {"/xlogfile", "/livelog"}) {
    CHECK(server.get(feed, {"--head"}).header("content-length") == "0");
    CHECK(server.get(feed).status == 200);
    CHECK(server.get(feed, {"--range", "-10"}).status == 200);
    const Fetched nothing = server.get(feed, {"--range", "0-"});
    CHECK(nothing.status == 416);
    CHECK(nothing.header("content-range") == "bytes */0");
  }
  server.add_player("Ada");
  Client client = server.play("Ada");
  begin_game(client);
  REQUIRE(eventually([&] { return server.get("/livelog", {"--range", "0-"}).status == 206; }));
  const std::string early = server.get("/livelog").body;
  const protocol::Fields first = feed_fields(daemon::lines_of(early).at(0));
  CHECK(first.text("name") == "Ada");
  CHECK(first.number("lltype") == 0x1000);
  CHECK(first.number("curtime") >= first.number("starttime"));
  CHECK(server.get("/xlogfile").body.empty());

  give_up(wait_until_turn(client, 2));
  const auto game = server.await_verdict(1);
  const std::string line = server.get("/xlogfile").body;
  CHECK(line.find('\n') == line.size() - 1);
  const protocol::Fields ended = feed_fields(line);
  CHECK(game.at("score") == ended.number("points"));
  CHECK(game.at("ruleset") == ended.text("ruleset"));
  CHECK(ended.number("turns") == 2);
  CHECK(ended.text("conduct") == "0xff");
  CHECK(ended.text("achieve") == "0x0");
  for (const char* const name : {"name", "role", "race", "starttime", "id", "mode"}) {
    CHECK_FALSE(first.text(name).empty());
    CHECK(ended.text(name) == first.text(name));
  }
  CHECK(server.get("/livelog").body == early);
}

TEST_CASE("a feed answers every form of range") {
  const Server server;
  const std::string text = fill_xlogfile(server, 20'000);
  const auto with_range = [&](const std::string& range, const Words& more = {}) {
    return server.get("/xlogfile", Words{"--header", "Range: " + range} + more);
  };
  const std::vector<std::tuple<std::string, int, int>> parts{
      {"bytes=0-", 0, 1'999'999},
      {"bytes=0-0", 0, 0},
      {"bytes=99-100", 99, 100},
      {"bytes=150-400049", 150, 400'049},
      {"bytes=1999999-", 1'999'999, 1'999'999},
      {"bytes=1999900-99999999999999999999999", 1'999'900, 1'999'999},
      {"bytes=-150", 1'999'850, 1'999'999},
      {"bytes=-3000000", 0, 1'999'999},
      {"BYTES=, 5-6 ,", 5, 6}};
  for (const auto& [range, first, last] : parts) {
    CAPTURE(range);
    const Fetched part = with_range(range, {"--compressed"});
    CHECK(part.status == 206);
    CHECK(part.header("content-range") == fmt::format("bytes {}-{}/2000000", first, last));
    CHECK((part.body == text.substr(first, last - first + 1)));
  }
  for (const char* const range : {"2000000-", "2000000-1999999", "99999999999999999999999-", "-0",
                                  "9-5", "", "-", "5", "x-", "1--2"}) {
    CAPTURE(range);
    const Fetched refused = with_range(std::string("bytes=") + range);
    CHECK(refused.status == 416);
    CHECK(refused.header("content-range") == "bytes */2000000");
    CHECK(refused.body.empty());
  }
  for (const Fetched& whole :
       {server.get("/xlogfile"), with_range("lines=1-2"), with_range("bytes=0-1,5-6"),
        with_range("bytes=5-", {"--header", "If-Range: \"x\""})}) {
    CHECK(whole.status == 200);
    CHECK((whole.body == text));
  }
  const Fetched head = with_range("bytes=5-", {"--head"});
  CHECK(head.status == 200);
  CHECK(head.header("content-length") == "2000000");
  CHECK(head.header("accept-ranges") == "bytes");
}

TEST_CASE("the feed of wins is Atom in which an engine's text stays text") {
  const Server server;
  const std::string origin = fmt::format("http://127.0.0.1:{}", server.web_port());
  const Fetched empty = server.get("/wins.atom");
  CHECK(empty.header("content-type") == "application/atom+xml; charset=utf-8");
  CHECK(atom_value(empty, "count(/feed/id | /feed/title | /feed/updated | /feed/author)") == "4");
  CHECK(atom_value(empty, "/feed/link[@rel='self']/@href") == origin + "/wins.atom");

  // Nobody can be sure to win on a secret seed, so the second game's result is rewritten.
  server.add_player("Ada");
  for (const int id : {1, 2}) {
    Client client = server.play("Ada");
    give_up(begin_game(client));
    server.await_verdict(id);
  }
  sql::Connection database = server.database();
  const std::string cause = "<b>lit</b> & 'ran' ]]>";
  database.run("update games set verdict = 'pending' where id = 2");
  database.run(
      R"(update games set ended_at = '2031-02-03 04:05:06Z', details = details || $1 where id = 2)",
      {sql::to_json({{"outcome", "won"}, {"cause", cause}})});
  database.run("update games set verdict = 'verified' where id = 2");

  const Fetched feed = server.get("/wins.atom");
  CHECK(atom_value(feed, "count(/feed/entry)") == "1");
  CHECK(atom_value(feed, "/feed/updated") == "2031-02-03T04:05:06Z");
  CHECK(atom_value(feed, "/feed/entry/updated") == "2031-02-03T04:05:06Z");
  CHECK(atom_value(feed, "/feed/entry/title") == "Ada " + cause);
  CHECK(atom_value(feed, "/feed/entry/id") == origin + "/games/2");
  CHECK(atom_value(feed, "/feed/entry/link[@rel='alternate']/@href") == origin + "/games/2");
}

}  // namespace gloam::test
