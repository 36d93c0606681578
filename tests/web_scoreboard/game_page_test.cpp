#include <catch2/catch.hpp>

#include <set>
#include <sstream>

#include "tests/support/fixtures/games.hpp"
#include "tests/support/fixtures/server.hpp"
#include "tests/support/fixtures/tournaments.hpp"

namespace gloam::test {
namespace {

using Catch::Contains;

std::string page_of_game(const Server& server, int id) {
  const Fetched page = server.get("/games/" + std::to_string(id));
  REQUIRE(page.status == 200);
  return page.body;
}

std::string page_part(const std::string& page, std::string_view opening, std::string_view closing) {
  const std::size_t found = page.find(opening);
  REQUIRE(found != std::string::npos);
  const std::size_t start = found + opening.size();
  return page.substr(start, page.find(closing, start) - start);
}

/// What a reader sees of some markup.
std::string seen_of_markup(std::string_view markup) {
  static const std::map<std::string_view, char> entities{{"&lt;", '<'},    {"&gt;", '>'},
                                                         {"&amp;", '&'},   {"&quot;", '"'},
                                                         {"&apos;", '\''}, {"&#10;", '\n'}};
  std::string text;
  while (!markup.empty()) {
    std::size_t length = 1;
    if (markup.front() == '<') {
      length = std::min(markup.find('>'), markup.size() - 1) + 1;
    } else if (markup.front() == '&') {
      length = markup.find(';') + 1;
      text += entities.at(markup.substr(0, length));
    } else {
      text += markup.front();
    }
    markup.remove_prefix(length);
  }
  return text;
}

/// Runs commands in a root that has a shell, curl, chmod and their libraries, and nothing else.
Ran paste_into_bare_root(const std::string& commands) {
  Words words{"bwrap", "--clearenv", "--proc", "/proc",   "--dev",
              "/dev",  "--tmpfs",    "/home",  "--chdir", "/home"};
  const Words programs{"/bin/sh", "/usr/bin/curl", "/usr/bin/chmod"};
  std::istringstream needed(run(Words{"ldd"} + programs).output);
  std::set<std::string> files(programs.begin(), programs.end());
  for (std::string word; needed >> word;) {
    if (word.starts_with('/') && !word.ends_with(':')) {
      files.insert(word);
    }
  }
  for (const std::string& file : files) {
    words = words + Words{"--ro-bind", file, file};
  }
  return run(words + Words{"/bin/sh"}, commands + '\n');
}

protocol::Replay play_bots_game_as_ada(const Server& server, std::string_view outcome) {
  protocol::Replay replay = bot_replay(outcome);
  server.add_player("ada");
  server.play("ada", {"--seed", replay.setup.seed_text})
      .type(typed(replay.log))
      .await("Press Enter");
  server.await_verdict(1);
  return replay;
}

}  // namespace

TEST_CASE("a game's page tells of a death and leads into its replay") {
  const Server server;
  const protocol::Fields result = play_bots_game_as_ada(server, "died").result;
  const std::string page = page_of_game(server, 1);

  CHECK(seen_of_markup(page_part(page, "<h1>", "</h1>")) == "ada the " + result.text("background") +
                                                                " was " + result.text("cause") +
                                                                " in the " + result.text("place"));
  CHECK_THAT(page, Contains("<dt>Kills</dt><dd>" + result.text("kills") + "</dd>"));
  CHECK_THAT(page_part(page, "id=\"verdict\"", "</section>"),
             Contains(">verified<") && Contains("It is a practice game"));
  CHECK_THAT(page, Contains(server.game(1).at("commitment").get<std::string>()));
  CHECK_THAT(page_part(page, "class=\"last-map\"", "</section>"),
             Contains("<span class=\"f") && Contains("@"));
  CHECK_THAT(page, Contains("href=\"#dump-kills\"") && Contains("id=\"dump-kills\""));
  CHECK_THAT(page_part(page, "id=\"course\"", "</section>"),
             Contains("/games/1/replay?turn=" + result.text("turns") + '"'));
  CHECK(server.get(page_part(page, "class=\"deed\" href=\"", "\"")).status == 200);
}

TEST_CASE("the commands on a game's page check it") {
  const Server server;
  const protocol::Fields result = play_bots_game_as_ada(server, "won").result;
  const std::string page = page_of_game(server, 1);
  CHECK_THAT(page_part(page, "<h1>", "</h1>"), Contains("took the ember and won"));

  const std::string dump = server.get("/games/1/dump.txt").body;
  const std::string heading = "To verify this game\n";
  for (const std::string& commands :
       {seen_of_markup(page_part(page, "class=\"command\">", "</code>")),
        dump.substr(dump.find(heading) + heading.size())}) {
    const Ran ran = paste_into_bare_root(commands);
    INFO(commands << ran.errors);
    CHECK(ran.status == 0);
    CHECK_THAT(ran.output,
               Contains("verified") && Contains(page_part(page, "the signer <code>", "<")));
  }
}

TEST_CASE("the commands on a tournament's page audit it, and the checker takes a ledger too") {
  const Server server({"--set", "web.source_url=https://source.example/gloam"});
  server.add_player("ada");
  create_tournament(server, cup_rules("cup"));
  let_bot_play_in(server, "ada", "cup");
  close_tournament(server, "cup");
  const std::string page = server.get("/tournaments/cup").body;
  CHECK_THAT(page,
             Contains("only as honest as") && Contains("href=\"https://source.example/gloam\""));
  const std::string ledger =
      " &&\ncurl -so ledger http://127.0.0.1:" + std::to_string(server.web_port()) +
      "/api/v1/ledger && ./gloam-verify ledger --key ";
  const std::string commands =
      seen_of_markup(page_part(page, "class=\"command\">", "</code>")) + ledger;
  const Ran ran = paste_into_bare_root(commands + server.signing_key());
  INFO(ran.errors);
  CHECK(ran.status == 0);
  CHECK_THAT(ran.output, Contains("SOUND") && Contains("The ledger is sound"));
  CHECK(paste_into_bare_root(commands + std::string(32, '0')).status == 1);
}

TEST_CASE("a link unfurls with a picture, which shows nothing of a game that is withheld") {
  const Server server;
  server.add_player("ada");
  create_tournament(server, cup_rules("cup", "shared_seed = true"));
  let_bot_play_in(server, "ada", "cup");
  const auto picture_of = [&](const std::string& path) {
    const std::string address = page_part(server.get(path).body, "og:image\" content=\"", "\"");
    const Fetched picture =
        server.get(address.substr(address.find('/', std::string("http://").size())));
    CHECK(picture.header("content-type") == "image/png");
    CHECK_THAT(run({"file", "-"}, picture.body).output, Contains("PNG image data, 1200 x 630"));
    return picture.body;
  };
  const std::string withheld = picture_of("/games/1");
  close_tournament(server, "cup");
  const std::string revealed = picture_of("/games/1");
  CHECK((revealed != withheld));
  CHECK((picture_of("/games/1/replay") == revealed));
  CHECK((picture_of("/tournaments/cup") != revealed));
}

TEST_CASE("an unfinished game's page gives away nothing secret") {
  const Server server;
  server.add_player("ada");
  Client client = server.play("ada");
  wait_until_turn(begin_game(client), 2);
  REQUIRE(eventually([&] { return contains(page_of_game(server, 1), "Milestones so far"); }));

  const std::string live = page_of_game(server, 1);
  CHECK_THAT(live, Contains("href=\"/watch/ada\"") && Contains("once it is verified"));
  CHECK_THAT(live, Contains("href=\"/scores?mode=" + server.game(1).at("mode").get<std::string>()));
  CHECK_THAT(live, !Contains("href=\"/games/1/") && !Contains("/engines/"));
  for (const char* const key : {"world_key", "action_key"}) {
    CHECK_THAT(live, !Contains(protocol::to_fields(server.secret_setup(1)).text(key)));
  }

  server.database().run("update accounts set refuses_watchers = true");
  CHECK_THAT(page_of_game(server, 1), Contains("refuses watchers") && !Contains("/watch/ada") &&
                                          !Contains("Milestones") && !Contains("Turns") &&
                                          !Contains("is playing"));

  server.database().run("update accounts set refuses_watchers = false");
  client.drop_connection();
  REQUIRE(eventually([&] { return contains(page_of_game(server, 1), ">saved<"); }));
  CHECK_THAT(page_of_game(server, 1), !Contains("/watch/ada"));
}

TEST_CASE("a game's page explains a rejection and a voided key") {
  const Server server({"--set", "engine.path=" + stand_in_engine().string()});
  for (const char* const name : {"boaster", "crasher"}) {
    server.add_player(name);
  }
  Client boaster = server.play("boaster");
  begin_game(boaster).type("!");
  const std::string objection = server.await_verdict(1).at("objection");
  const std::string rejected = page_of_game(server, 1);
  CHECK_THAT(rejected, Contains("<title>Rejected: boaster won") && Contains("A legend."));
  CHECK_THAT(seen_of_markup(page_part(rejected, "id=\"verdict\"", "</section>")),
             Contains(objection) && Contains("on no leaderboard"));
  CHECK_THAT(rejected, !Contains("id=\"course\""));

  Client crasher = server.play("crasher");
  give_up(begin_game(crasher).type("!").await("voided"));
  server.await_verdict(2);
  CHECK_THAT(page_of_game(server, 2), Contains("gave up") && Contains("was voided"));
}

TEST_CASE("markup in a dump or milestone or result stays text on a game's page") {
  const Server server;
  play_bots_game_as_ada(server, "died");
  const std::string markup = R"("'><script>{{id}}&</script>)";
  sql::Connection database = server.database();
  database.run("update milestones set kind = $1, text = $1", {markup});
  database.run("update game_records set dump = $1 || replace(dump, '@', $1) || E'\\n' || $1",
               {markup});
  database.run(R"(
    update games set version = $1, source_commit = $1, engine_hash = $1, ruleset = $1,
      details = details || jsonb_build_object('cause', $1::text, 'place', $1::text,
                                              'people', $1::text, 'background', $1::text))",
               {markup});

  const std::string page = page_of_game(server, 1);
  CHECK_THAT(page, !Contains("<script>") && !Contains("\"'>"));
  for (const char* const part :
       {"id=\"timeline\"", "id=\"course\"", "id=\"dump-the-map-as-last-seen\"", "id=\"check\""}) {
    CHECK_THAT(seen_of_markup(page_part(page, part, "</section>")), Contains(markup));
  }
  CHECK_THAT(seen_of_markup(page_part(page, "class=\"command\">", "</code>")),
             !Contains("<script>"));
  // The map's cells no longer match the dump.
  CHECK_THAT(page, !Contains("class=\"screen\""));

  database.run("update games set verdict = 'pending'");
  database.run("update game_records set dump = repeat($1 || E'\\n', 5000)", {markup});
  CHECK_THAT(page_of_game(server, 1), Contains("only a claim") &&
                                          Contains("<pre tabindex=\"0\">&quot;&apos;&gt;") &&
                                          !Contains("<script>"));
}

TEST_CASE("a game that does not exist has no page") {
  const Server server;
  for (const char* const path :
       {"/games/1", "/games/0", "/games/ada", "/games/99999999999999999999"}) {
    CHECK(server.get(path).status == 404);
  }
}

}  // namespace gloam::test
