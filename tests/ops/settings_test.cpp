#include "ops/cli/settings/settings.hpp"

#include <catch2/catch.hpp>

#include "tests/support/fixtures/basics.hpp"

namespace gloam::ops {
namespace {

Settings settings_from(std::string_view file, const std::vector<std::string>& assignments = {}) {
  const test::Scratch scratch;
  scratch.write("gloam.toml", file);
  return load_settings({.data_folder = scratch / "", .assignments = assignments});
}

}  // namespace

TEST_CASE("a settings file is read as people save it") {
  for (const char* const file : {
           "[ssh]\nlisten = \"127.0.0.1:22\"\n[limits]\nconnections = 1000\n",
           "\xef\xbb\xbf# mine\r\n[SSH]\r\nListen = 22\r\n\r\n[limits]\r\nconnections = 1_000",
           "ssh.listen = ' 127.0.0.1:22 '\nlimits = { connections = \"1000\" }\n",
       }) {
    const Settings settings = settings_from(file);
    CHECK(settings.ssh_listen == "127.0.0.1:22");
    CHECK(settings.connections == 1000);
  }
}

TEST_CASE("a flag wins over the file") {
  CHECK(settings_from("ssh.listen = 22", {"ssh.listen=[::1]:23"}).ssh_listen == "[::1]:23");
}

TEST_CASE("a wrong setting is named with its line") {
  using Catch::Contains;
  CHECK_THROWS_WITH(settings_from("[ssh]\n\nlisen = 22"),
                    Contains("line 3") && Contains("'ssh.lisen'") && Contains("is ssh.listen"));
  CHECK_THROWS_WITH(settings_from("limits.connections = 0"), Contains("from 1 to"));
  CHECK_THROWS_WITH(settings_from("limits.connections = 1.5"), Catch::EndsWith("a whole number"));
  CHECK_THROWS_WITH(settings_from("ssh.guest_login = 'net hack'"), Contains("not 'net hack'"));
  CHECK_THROWS_WITH(settings_from("web.url = ['::1']"), Catch::EndsWith("one text in quotes"));
  CHECK(settings_from("ssh.listen = [':22', '[::]:22']").ssh_listen == "0.0.0.0:22, [::]:22");
  CHECK_THROWS_WITH(
      settings_from("announce.webhooks = 'https://a.example/x, discord.example/secret'"),
      Contains("address 2") && !Contains("secret"));
  CHECK_THROWS_WITH(settings_from("announce.irc = 'ircs://irc.example'"), Contains("no channel"));
  CHECK_THROWS_WITH(settings_from("\nssh.listen = localhost:22"), Contains("line 2"));
  CHECK_THROWS_WITH(settings_from("", {"ssh.listen=host:70000"}), Contains("'host:70000'"));
  CHECK_THROWS_WITH(settings_from("", {"ssh.listen"}), Contains("KEY=VALUE"));
}

TEST_CASE("every setting is in the manual") {
  const std::string manual =
      test::contents_of(test::source_folder() / "docs/reference/settings.md");
  for (const std::string_view name : setting_names()) {
    CHECK_THAT(manual, Catch::Contains('`' + std::string(name) + '`'));
  }
}

TEST_CASE("a settings file that would overwhelm the TOML parser is refused") {
  const auto repeated = [](std::string_view piece) {
    std::string text;
    for (int count = 0; count < 32'000; ++count) {
      text += piece;
    }
    return text;
  };
  using Catch::Contains;
  for (const std::string& file :
       {repeated("a.") + "a = 1", '[' + repeated("a.") + "a]", repeated("'a'.") + "a = 1",
        "a = " + repeated("{a="), R"(a = { b = """x"""", )" + repeated("a.") + "a = 1 }"}) {
    CHECK_THROWS_WITH(settings_from('\n' + file), Contains("line 2") && Contains("too deeply"));
  }
  CHECK_THROWS_WITH(settings_from(repeated("[[a]]\n")), Contains("too many tables"));
  CHECK_THROWS_WITH(settings_from("[=]"), Contains("line 1: a heading needs a name"));
  const std::string dots(200, '.');
  CHECK(settings_from("# " + dots + "\nserver.news = '" + dots + "'").server_news == dots);
}

}  // namespace gloam::ops
