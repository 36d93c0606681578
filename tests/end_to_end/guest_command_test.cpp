#include "sql/store/guests/imported_files.hpp"
#include "tests/end_to_end/old_chroot.hpp"

namespace gloam::test {

using Catch::Contains;

TEST_CASE_METHOD(OldChroot, "an operator takes a guest folder out and puts it back") {
  put("nh366/save/5Ada.gz", "dungeon");
  REQUIRE(run_import().status == 0);
  const std::string file = root + "/ada.tar";
  REQUIRE(hosting({"guest", "save", "nethack", "ada", file}).status == 0);
  CHECK(run({"tar", "-xOf", file, "save/5Ada.gz"}).output == "dungeon");
  CHECK(hosting({"guest", "save", "nethack", "ada", "-"}).output == contents_of(file));
  CHECK(hosting({"guest", "load", "NetHack", "bob", file}).status == 0);
  CHECK(folder("bob") == folder("ada"));
  CHECK_THAT(server.gloam({"admin", "log"}).output, Contains("1 file for nethack"));

  const std::string wrapped = root + "/wrapped.tar";
  REQUIRE(run({"tar", "-C", root, "-cf", wrapped, "nh366"}).status == 0);
  open_sitting("bob");
  const std::string before = fingerprint();
  for (const auto& [words, status, cause] : std::vector<std::tuple<Words, int, std::string>>{
           {{"load", "nethack", "bob", file}, 1, "bob is playing nethack"},
           {{"save", "nethack", "bob", "-"}, 1, "bob is playing nethack"},
           {{"load", "nethack", "ada", wrapped}, 1, "make it with tar -C"},
           {{"save", "crawl", "ada", "-"}, 1, "Ada has no folder of crawl"},
           {{"save", "rogue", "ada", "-"}, 1, "no guest game 'rogue'"},
           {{"load", "nethack", "cy", file}, 1, "no player 'cy'"},
           {{"save", "nethack", "ada", file}, 2, "exists, so it is left alone"},
           {{"load", "nethack", "ada", root + "/dgl-login"}, 2, "not a whole tar archive"}}) {
    const Ran ran = hosting(Words{"guest"} + words);
    CHECK(ran.status == status);
    CHECK_THAT(ran.errors, Contains(cause));
  }
  CHECK(fingerprint() == before);
}

TEST_CASE_METHOD(OldChroot, "every replacement of a save by an operator is in the ledger") {
  const auto entered = [&] {
    Words actions;
    for (const sql::Row& row : server.database().run(R"(
           select concat_ws(' ', fields ->> 'action', fields ->> 'player', fields ->> 'guest',
                            fields ? 'before', fields ? 'after') as words
           from ledger where kind = 'save' order by index)")) {
      actions.push_back(row.text("words"));
    }
    return actions;
  };
  put("nh366/save/5Ada.gz", "first");
  const std::string doomed = put("nh366/save/5bob.gz", "doomed");
  run_import();
  CHECK(entered().empty());
  put("nh366/save/5Ada.gz", "second");
  std::filesystem::remove(doomed);
  run_import();
  hosting({"guest", "load", "nethack", "ada", "-"}, daemon::plain_tar({{"save/5Ada.gz", "third"}}));
  CHECK(hosting({"guest", "revert", "nethack", "ada", "1"}).status == 0);
  CHECK(folder("ada").at("save/5Ada.gz") == "first");
  CHECK_THAT(hosting({"guest", "save", "nethack", "ada", "-", "--earlier", "3"}).output,
             Contains("third"));

  CHECK_THAT(hosting({"guest", "revert", "nethack", "bob", "1"}).errors, Contains("has no folder"));
  CHECK_THAT(hosting({"guest", "revert", "nethack", "ada", "9"}).errors,
             Contains("no earlier folder 9"));
  CHECK(hosting({"guest", "revert", "nethack", "ada", "0"}).status == 2);
  open_sitting("ada");
  CHECK_THAT(hosting({"guest", "revert", "nethack", "ada", "1"}).errors, Contains("is playing"));
  CHECK(entered() == Words{"import Ada nethack t t", "import bob nethack t f",
                           "load Ada nethack t t", "revert Ada nethack t t"});
  CHECK(server.gloam({"ledger", "check"}).status == 0);
}

TEST_CASE_METHOD(OldChroot, "earlier folders are bounded, and many new ones spare a large one") {
  put("nh366/save/5Ada.gz", "first");
  run_import();
  sql::Connection database = server.database();
  const std::int64_t ada = id_of("ada");
  const auto kept = [&] {
    Words starts;
    for (const sql::KeptFolder& each : sql::kept_guest_folders(database, ada, "nethack")) {
      starts.push_back(each.archive.substr(0, each.archive.find(' ')));
    }
    return starts;
  };
  const auto store = [&](const std::string& name, std::size_t size = 1) {
    sql::save_guest_folder(database, ada, "nethack", name + std::string(size, ' '));
  };
  store("hero", 9000);
  store("heroine", 8000);
  store("yesterday");
  database.run("update guest_folders set stored_at = '2020-01-01'");
  for (char letter = 'a'; letter <= 'z'; ++letter) {
    store({letter});
    store({letter});
    database.run("update guest_folders set stored_at = '2020-01-02'");
  }
  CHECK(kept() == Words{"z", "y", "x", "w", "v", "u", "yesterday", "heroine", "hero"});

  for (const char* const name : {"big", "bigger", "biggest"}) {
    store(name, 33 << 20);
  }
  CHECK(kept() == Words{"biggest", "bigger"});
  sql::delete_account(database, sql::find_account(database, "ada").value());
  CHECK(database.run("select from earlier_guest_folders").empty());
}

TEST_CASE_METHOD(OldChroot, "no sitting begins while a guest folder is held") {
  REQUIRE(run_import().status == 0);
  sql::Connection holder = server.database();
  sql::Connection node = server.database();
  node.run("set lock_timeout = 50");
  const auto begin = [&] {
    node.run("insert into guest_sittings (account_id, game) values ($1, 'nethack')",
             {id_of("ada")});
  };
  sql::Transaction transaction(holder);
  REQUIRE(sql::hold_guest_folder(holder, id_of("ada"), "nethack"));
  CHECK_THROWS_WITH(begin(), Contains("lock timeout"));
  transaction.commit();
  CHECK_NOTHROW(begin());
}

TEST_CASE("gloam guest list names the games that are on and the faults of the others") {
  const Scratch scratch;
  const Words list{gloam_program(), "guest", "list", "--data", scratch / "data"};
  CHECK(run(list).output == "No guest game is on.\n");
  const std::string file = scratch.write("gloam.toml", R"(
    [guests.games]
    nethack = {}
    rogue = { title = "Rogue", command = "/usr/games/no-such-rogue" }
    crawl.import.saves = "saves/*.cs")");
  const Ran ran = run(list + Words{"--config", file, "--json"});
  CHECK(ran.status == 1);
  const auto document = nlohmann::json::parse(ran.output);
  REQUIRE(document.at("games").size() == 1);
  CHECK(document["games"][0].at("title") == "NetHack");
  CHECK_THAT(document.at("faults").dump(),
             Contains("/usr/games/no-such-rogue") && Contains("must have {name} in it"));
}

}  // namespace gloam::test
