#include <catch2/catch.hpp>

#include <algorithm>

#include "ops/cli/settings/settings.hpp"
#include "tests/support/fixtures/basics.hpp"

namespace gloam::ops {
namespace {

daemon::GuestEntries guest_entries_in(const std::string& text) {
  const test::Scratch scratch;
  return load_settings({.data_folder = scratch / "", .config_file = scratch.write("g.toml", text)})
      .guest_entries;
}

}  // namespace

TEST_CASE("an entry starts from the shipped one that it is like, and changes only what it names") {
  const auto entries = guest_entries_in(
      "\xef\xbb\xbf[guests.games.NH37]\r\nlike = 'NetHack'\r\nCommand = '/opt/nh37/nethack'\r\n"
      "reads = ['/opt/nh37']\r\nenvironment = { MAIL = 'x' }\r\n");
  REQUIRE(entries.faults.empty());
  REQUIRE(entries.sound.size() == 1);
  const daemon::GuestEntry& entry = entries.sound.front();
  CHECK(entry.name == "nh37");
  CHECK(entry.title == "nh37");
  CHECK(entry.command == std::vector<std::string>{"/opt/nh37/nethack"});
  CHECK(entry.reads.at("/opt/nh37") == "/opt/nh37");
  CHECK(entry.environment.contains("HACKDIR"));
  CHECK(entry.results == "xlogfile");
}

TEST_CASE("an entry's values are taken as people write them") {
  const std::string signal = GENERATE("'term'", "'SIGTERM'", "' Term'", "15");
  const auto entries = guest_entries_in(
      "[guests.games.crawl]\nuid = '1000'\ncharset = 'cp437'\nresults_format = 'XLogFile'\n"
      "save_signal = " +
      signal);
  REQUIRE(entries.faults.empty());
  const daemon::GuestEntry& entry = entries.sound.at(0);
  CHECK(entry.save_signal == "TERM");
  CHECK(entry.uid == 1000);
  CHECK(entry.charset == "CP437");
  CHECK(entry.results_format == "xlogfile");
}

TEST_CASE("a bad entry is a fault that names its line and its field, and spares the others") {
  const auto [fields, complaint] = GENERATE(table<std::string, std::string>({
      {"", "command: is missing"},
      {"command = 'rogue'", "command: must be a program's whole path"},
      {"command = '/usr/games/rogue -n x'", "command: must be a program's whole path"},
      {"command = ['/x', 1]", "command: must be a list of texts"},
      {"like = 'rogue'", "like: must be one of angband, crawl, moria, nethack, slashem"},
      {"like = 'crawl'\noptions = '../rc'", "options: '../rc' must name something"},
      {"like = 'crawl'\noptions = '/rc'", "must be relative to the player's folder"},
      {"like = 'crawl'\nresults = '/var/log/x'", "neither in the player's folder nor shared"},
      {"like = 'crawl'\nresults_format = 'csv'", "results_format: must be xlogfile or crawl"},
      {"like = 'crawl'\nshared = ['{name}/']", "must be the same for every player"},
      {"like = 'crawl'\nbones = ['a/b*']", "bones: 'a/b*' must be"},
      {"like = 'crawl'\noptions = '~/.rc'", "needs no ~"},
      {"command = ['/x', '-u{user}']", "'-u{user}' can have only {name}"},
      {"[guests.games.bad.7]", "its name cannot have a dot"},
      {"like = 'crawl'\ncharset = 'latin1'", "charset: must be UTF-8 or CP437"},
      {"like = 'crawl'\nuid = 'games'", "uid: must be a whole number"},
      {"like = 'crawl'\nsave_signal = 'kill'", "save_signal: must be HUP, TERM"},
      {"like = 'crawl'\n[guests.games.bad.import]\nsaves = 'x'", "must have {name}"},
      {"like = 'crawl'\n[guests.games.bad.import]\nsaves = 7", "import: saves: must be"},
      {"like = 'crawl'\nuid = 0", "uid: must be from 1"},
      {"like = 'crawl'\ntitle = \"\\u001b\"", "title: must be"},
      {"like = 'crawl'\nimport = { save = 'x' }", "import: there is no field 'save'"},
  }));
  const auto entries = guest_entries_in("[guests.games.angband]\n[guests.games.bad]\n" + fields);
  // The fault is in the last line, or else in the table as a whole.
  const auto line = fields.empty() ? 2 : 3 + std::ranges::count(fields, '\n');
  REQUIRE(entries.faults.size() == 1);
  CHECK_THAT(entries.faults.front(),
             Catch::StartsWith("the guest game 'bad' is off: ") &&
                 Catch::Contains("g.toml, line " + std::to_string(line) + ": ") &&
                 Catch::Contains(complaint));
  REQUIRE(entries.sound.size() == 1);
  CHECK(entries.sound.front().name == "angband");
}

TEST_CASE("no guest game is on unless the settings say so") {
  CHECK(guest_entries_in("").sound.empty());
  const auto installed = guest_entries_in("guests.installed = true").sound;
  CHECK(std::ranges::count(installed, true, &daemon::GuestEntry::is_recorded) == 5);
}

TEST_CASE("an operator's own files are recorded, and so published, only if the entry says so") {
  const auto is_recorded = [](const std::string& fields) {
    return guest_entries_in("[guests.games.nethack]\n" + fields).sound.at(0).is_recorded;
  };
  CHECK(is_recorded("title = 'Hack'"));
  CHECK_FALSE(is_recorded("reads = ['/opt/mine']"));
  CHECK_FALSE(is_recorded("before = 'true'"));
  CHECK(is_recorded("reads = ['/opt/mine']\nRecorded = true"));
}

}  // namespace gloam::ops
