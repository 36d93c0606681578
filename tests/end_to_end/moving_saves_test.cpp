#include <sys/stat.h>

#include "sql/store/guests/guest_games.hpp"
#include "tests/end_to_end/old_chroot.hpp"

namespace gloam::test {

using Catch::Contains;
using daemon::FolderFiles;

TEST_CASE_METHOD(OldChroot, "saves and options are found where dgamelaunch's servers keep them") {
  put("nh366/var/save/1001Ada.gz", "dungeon");
  put("nh366/var/save/1001Ada.gz.bak", "older");
  put("crawl-master/crawl-0.28/saves/bob.cs", "crawl");
  put("var/games/angband/save/5.Ada", "pits");
  put("dgldir/userdata/A/Ada/nethack/Ada.nh36rc", "OPTIONS=color\r\n");
  put("dgldir/rcfiles/crawl-0.28/bob.rc", "autofight_stop = 50\n");
  const Ran ran = run_import();
  CHECK(ran.status == 0);
  CHECK_THAT(ran.output, Contains("nethack options: 1 added, 0 newer, 0 here already, 0 not taken; "
                                  "from dgldir/userdata/N/NAME/nethack/\n"));
  CHECK(folder("ada") == FolderFiles{{"save/5Ada.gz", "dungeon"}});
  CHECK(folder("bob", "crawl") == FolderFiles{{".crawl/saves/bob.cs", "crawl"}});
  CHECK(folder("ada", "angband") == FolderFiles{{"save/Ada", "pits"}});
  sql::Connection database = server.database();
  CHECK(sql::guest_options_of(database, id_of("ada"), "nethack").contents == "OPTIONS=color\r\n");
  CHECK(sql::guest_options_of(database, id_of("bob"), "crawl").is_own);
  CHECK_THAT(sql::guest_options_of(database, id_of("bob"), "nethack").contents,
             Contains("OPTIONS"));
  CHECK_THAT(run_import().output, Contains("nethack saves: 0 added, 0 newer, 1 here already"));
}

TEST_CASE_METHOD(OldChroot, "the old root is found from the file of accounts or is given") {
  put("nh366/save/5Ada.gz", "dungeon");
  const auto report = [&](const Words& words) {
    const Ran ran = hosting(Words{"import", "dgamelaunch", "--dry-run"} + words);
    return ran.output + ran.errors;
  };
  const auto finds_save = Contains("nethack saves: 1 added");
  CHECK_THAT(report({root + "/dgl-login"}), Contains("name the old chroot with --root"));
  CHECK_THAT(report({root + "/dgl-login", "--root", root + '/'}), finds_save);
  CHECK_THAT(report({root, "--root", root + "x"}), Contains("oldx: No such file"));
  const std::string second = put("dgldir/data/dgl-login", "Ada:::\n");
  CHECK_THAT(report({second}), finds_save);
  CHECK_THAT(report({root + "/dgl-login"}), finds_save);
  CHECK_THAT(report({root + "/dgldir"}), finds_save);
  CHECK_THAT(report({root}), Contains("there are several"));
}

TEST_CASE_METHOD(OldChroot,
                 "a later import follows the old server until a player has played here") {
  const Words players{"idle", "died", "busy", "gone", "given"};
  set_players(players);
  for (const std::string& name : players) {
    put("nh366/save/5" + name + ".gz", "first");
  }
  REQUIRE(run_import().status == 0);
  sql::Connection database = server.database();
  open_sitting("died");
  database.run("update guest_sittings set ended_at = now()");
  sql::save_guest_folder(database, id_of("died"), "nethack", daemon::pack_files({}));
  open_sitting("busy");
  const FolderFiles given{{"save/5given.gz", "mended"}};
  REQUIRE(hosting({"guest", "load", "nethack", "given", "-"}, daemon::plain_tar(given)).status ==
          0);
  CHECK(run_import().status == 0);
  CHECK(folder("died").empty());

  for (const std::string& name : players) {
    put("nh366/save/5" + name + ".gz", "second");
  }
  std::filesystem::remove(root + "/nh366/save/5gone.gz");
  CHECK_THAT(run_import().output, Contains("5died.gz: not taken: died has played nethack here") &&
                                      Contains("5gone.gz: gone from the old server") &&
                                      Contains("0 added, 1 newer, 0 here already, 3 not taken"));
  CHECK(folder("idle").at("save/5idle.gz") == "second");
  CHECK(folder("busy").at("save/5busy.gz") == "first");
  CHECK(folder("died").empty());
  CHECK(folder("gone").empty());
  CHECK(folder("given") == given);

  std::filesystem::remove(root + "/nh366/save/5busy.gz");
  run_import();
  CHECK(folder("busy").size() == 1);
  std::filesystem::remove_all(root + "/nh366");
  run_import();
  CHECK(folder("idle").size() == 1);
}

TEST_CASE_METHOD(OldChroot, "options that were edited or reset here outlast a later import") {
  const Words players{"idle", "edits", "resets"};
  set_players(players);
  const auto bring_options = [&](const std::string& contents) {
    for (const std::string& name : players) {
      put("dgldir/rcfiles/" + name + ".nethackrc", contents);
    }
    return run_import().output;
  };
  bring_options("first");
  sql::Connection database = server.database();
  sql::save_guest_options(database, id_of("edits"), "nethack", "mine");
  sql::forget_guest_options(database, id_of("resets"), "nethack");
  CHECK_THAT(bring_options("first"), Contains("3 here already, 0 not taken"));
  CHECK_THAT(bring_options("second"), Contains("edits.nethackrc: not taken: edits has edited"));
  CHECK(sql::guest_options_of(database, id_of("idle"), "nethack").contents == "second");
  CHECK(sql::guest_options_of(database, id_of("edits"), "nethack").contents == "mine");
  CHECK_FALSE(sql::guest_options_of(database, id_of("resets"), "nethack").is_own);
}

TEST_CASE_METHOD(OldChroot, "an import does not guess between versions or owners") {
  set_players({"Ada", "up", "7up"});
  put("nh343/var/save/5Ada.gz", "old");
  put("nh366/var/save/5Ada.gz", "new");
  put("nh366/var/save/57up.gz", "fizz");
  const std::string stale = put("dgldir/userdata/Ada/Ada.nh366rc", "stale");
  put("dgldir/userdata/Ada/Ada.nh343rc", "fresh");
  std::filesystem::last_write_time(stale,
                                   std::filesystem::last_write_time(stale) - std::chrono::hours(1));
  CHECK_THAT(
      run_import().output,
      Contains("nethack saves: not taken: they are in nh343/var/save/ and nh366/var/save/") &&
          Contains("57up.gz: not taken: it could belong to 7up or up") &&
          Contains("Ada.nh366rc: not taken: dgldir/userdata/Ada/Ada.nh343rc differs"));
  CHECK(server.database().run("select from guest_folders").empty());

  const auto bring_from = [&](const std::string& saves) {
    return run_import(
               {"--config", server.scratch().write("named.toml",
                                                   "guests.games.nethack.import.saves = " + saves)})
        .output;
  };
  CHECK_THAT(bring_from("['nh343/var/save/5{name}.gz', 'nh366/var/save/5{name}.gz']"),
             Contains("nh343/var/save/5Ada.gz: not taken: Ada has 2 saves"));
  CHECK_FALSE(folder("7up").empty());
  CHECK_THAT(bring_from("'nh343/var/save/5{name}.gz'"), Contains("no longer a save of nethack"));
  CHECK(folder("7up").empty());

  const std::string second =
      "[guests.games.nh343]\nlike = 'nethack'\nimport.saves = "
      "'/nh343/var/save/5{name}.gz'\n";
  CHECK_THAT(
      run_import({"--config", server.scratch().write("both.toml", second)}).output,
      Contains("both guests.games.nethack.import.saves and guests.games.nh343.import.saves"));
  run_import(
      {"--config",
       server.scratch().write(
           "narrow.toml",
           second + "[guests.games.nethack.import]\nsaves = 'nh366/var/save/5{name}.gz'\n")});
  CHECK(folder("ada").at("save/5Ada.gz") == "new");
  CHECK(folder("ada", "nh343").at("save/5Ada.gz") == "old");
  CHECK(folder("7up").at("save/57up.gz") == "fizz");
}

TEST_CASE_METHOD(OldChroot, "a save that the hosted NetHack would delete is not taken") {
  set_players({"old", "first", "patch", "newer", "next"});
  const auto put_save = [&](const std::string& name, const std::string& start) {
    put("nh343/var/save/5" + name + ".gz", run({"gzip"}, start + std::string(200, '\0')).output);
  };
  put_save("old", {0, 3, 4, 3});
  put_save("first", {0, 0, 6, 3});
  put_save("patch", {0, 2, 6, 3});
  put_save("newer", {0, 9, 6, 3});
  put_save("next", {'h', 2, 8, 8, 100, 0, 7, 3});
  const Ran ran = run_import();
  CHECK(ran.status == 1);
  for (const char* const remark :
       {"5old.gz: not taken: it is a save of NetHack 3.4.3, which the hosted NetHack 3.6.",
        "5first.gz: not taken: it is a save of NetHack 3.6.0",
        "5newer.gz: not taken: it is a save of NetHack 3.6.9",
        "5next.gz: not taken: it is a save of NetHack 3.7.0", "saves: 1 added"}) {
    CHECK_THAT(ran.output, Contains(remark));
  }
  CHECK(folder("old").empty());
  CHECK(folder("patch").size() == 1);
}

TEST_CASE_METHOD(OldChroot, "edited options win over newer copies of the old server's templates") {
  const auto put_older = [&](const std::string& path, const std::string& contents) {
    const std::string file = put(path, contents);
    std::filesystem::last_write_time(
        file, std::filesystem::last_write_time(file) - std::chrono::hours(1));
  };
  const std::string large = "autofight_stop = 70\n" + std::string(364'000, '#');
  put("dgldir/data/crawl-0.25-settings/init.txt", "# stock options\nview_delay = 200\n");
  put("dgldir/rcfiles/crawl-0.25/Ada.rc", "# earlier stock options\nview_delay = 200\n");
  put("dgldir/rcfiles/crawl-0.24/Ada.rc", "# of a template that is gone\n");
  put_older("dgldir/rcfiles/crawl-git/Ada.rc", large);
  put("dgl-default-rcfile.nh366", "OPTIONS=color\n");
  put("dgldir/userdata/bob/bob.nh366rc", "OPTIONS=color\n");
  put_older("dgldir/userdata/bob/bob.nh343rc", "OPTIONS=number_pad\n");
  CHECK(run_import().status == 0);
  sql::Connection database = server.database();
  CHECK((sql::guest_options_of(database, id_of("ada"), "crawl").contents == large));
  CHECK(sql::guest_options_of(database, id_of("bob"), "nethack").contents ==
        "OPTIONS=number_pad\n");
}

TEST_CASE_METHOD(OldChroot, "each old file that cannot be taken is named with its cause") {
  server.add_password_player("local");
  set_players({"Ada", "ADA", "bob", "cy", "di", "local"});
  for (const char* const name : {"ADA", "local", "nobody"}) {
    put(std::string("nh366/save/5") + name + ".gz", "x");
  }
  put("nh366/save/5bob.gz", std::string((1 << 20) + 1, 'x'));
  put("nh366/save/5di.gz", "");
  put("dgldir/rcfiles/bob.nethackrc", std::string(sql::most_guest_options_bytes + 1, '#'));
  REQUIRE(mkfifo((root + "/nh366/save/5cy.gz").c_str(), 0600) == 0);
  std::filesystem::create_symlink(root + "/dgl-login", root + "/dgldir/rcfiles/Ada.nethackrc");
  server.scratch().write("outside/save/5Ada.gz", "secret");
  std::filesystem::create_symlink(server.scratch() / "outside", root + "/nh367");
  for (int count = 100; count < 125; ++count) {
    put("slashem/save/5p" + std::to_string(count), "x");
  }
  put("slashem/xlogfile", "x");
  put("nh366/5cy.0", "x");
  const Words limit{"--set", "guests.folder_mib=1"};
  const Ran ran = run_import(limit);
  for (const char* const remark :
       {"5ADA.gz: not taken: the account ADA was not taken",
        "5local.gz: not taken: the account local was not taken",
        "5nobody.gz: not taken: the old server has no account of that name",
        "5bob.gz: not taken: it is larger than guests.folder_mib", "5di.gz: not taken: it is empty",
        "bob.nethackrc: not taken: it is larger than 1 MiB",
        "5cy.gz: not taken: it is not a plain file",
        "Ada.nethackrc: not taken: it is a symbolic link",
        "nh366/5cy.0: not taken: its game is running or has crashed",
        "nh367: not taken: it is a symbolic link",
        "slashem/xlogfile: not taken: no hosted game's import.results matches it",
        "saves of no hosted game: 5 more not taken"}) {
    CHECK_THAT(ran.output, Contains(remark));
  }
  CHECK(server.database().run("select from guest_folders union select from guest_options").empty());
  CHECK_THAT(ran.output, !Contains("5p124"));
  CHECK_THAT(run_import(limit + Words{"--list-all"}).output, Contains("5p124"));
}

}  // namespace gloam::test
