#include <catch2/catch.hpp>

#include "tests/end_to_end/guest_games.hpp"
#include "tests/support/fixtures/tournaments.hpp"

namespace gloam::test {

TEST_CASE("a server's name, its news and a tournament's title show in UTF-8 and in ASCII") {
  const Server server({"--set", "server.name=Café Zürich", "--set", "server.news=Grüezi, 漢字"});
  create_tournament(server, cup_rules("cup", "title = Coupe d’été\ndescription = Voilà\n"));
  Client unicode = server.lobby("play", {.locale = "C.UTF-8"});
  unicode.await("Café Zürich  -  Welcome").await("Grüezi, 漢字").type("n").await("News");
  unicode.await("Grüezi, 漢字").type("qo").await("Coupe d’été").type("\r\t").await("Voilà");
  Client ascii = server.lobby();
  ascii.await("Cafe Zurich  -  Welcome").type("o").await("Coupe d'ete").type("\r\t").await("Voila");
  CHECK(std::ranges::all_of(ascii.transcript(), [](unsigned char byte) { return byte < 0x80; }));
  CHECK(show_tournament(server, "cup").at("title") == "Coupe d’été");
  CHECK(contains(server.get("/tournaments/cup").body, "Coupe d’été"));
  CHECK(server.gloam({"ledger", "check"}).status == 0);
}

TEST_CASE("without a locale, SSH's IUTF8 or the account's option gives a guest game Unicode") {
  const SettingsFile settings(shell_entry);
  const Server server(settings.with());
  server.add_player("ada");
  const auto water_after = [&](const std::string& stty, const std::string& locale = "") {
    Client client(Words{"sh", "-c", "stty " + stty + "; exec \"$@\"", "sh"} +
                      server.ssh("ada", {"-t"}) + Words{"play shell"},
                  {.locale = locale});
    return in_shell(client, R"(printf '\033(0`\033(B\n')");
  };
  CHECK(water_after("-iutf8") == "}\n");
  CHECK(water_after("iutf8") == "◆\n");
  CHECK(water_after("iutf8", "C") == "}\n");

  server.database().run(R"(update accounts set options = '{"glyphs": "unicode"}')");
  CHECK(eventually([&] { return water_after("-iutf8") == "◆\n"; }));
}

TEST_CASE("underlining, wide characters and modified keys pass to and from a guest game") {
  const SettingsFile settings(shell_entry);
  const Server server(settings.with());
  server.add_player("ada");
  Client ada = server.resume("ada", "shell", {.locale = "C.UTF-8"});
  CHECK(in_shell(ada, R"(printf '\346\274\242x\n\033[4mab\033[mc\n')") == "漢x\nabc\n");
  CHECK(contains(ada.transcript(), "\x1b[4mab"));

  ada.type(R"(clear; stty raw -echo; printf '\033[?1000h\033[?1006hRAW%s' $?; head -c 23 | cat -v)"
           "\r");
  ada.await("RAW0").type("\x1b[1;5A\x1b[15;2~\x1b[<0;7;3M\xf0");
  ada.await("^[[1;5A^[[15;2~^[[<0;7;3MM-p");
}

}  // namespace gloam::test
