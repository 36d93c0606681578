#include <catch2/catch.hpp>

#include "sql/store/accounts/imports.hpp"
#include "tests/support/fixtures/server.hpp"

namespace gloam::test {
namespace {

using Catch::Contains;

struct MovingServer {
  /// The hash of "password" as dgamelaunch makes it: by DES, with the password as its own salt.
  const std::string des_hash = "papAq5PwY/QQM";
  const Server server;

  static std::string sha512_hash(const std::string& password) {
    const std::string line = run({"openssl", "passwd", "-6", password}).output;
    return line.substr(0, line.find('\n'));
  }

  /// Makes a dgamelaunch database, and returns its path.
  std::string old_database(const std::string& statements) const {
    std::string path = server.scratch() / "dgamelaunch.db";
    REQUIRE(run({"sqlite3", path,
                 "create table if not exists dglusers (id integer primary key, username text, "
                 "email text, env text, password text, flags integer);" +
                     statements})
                .status == 0);
    return path;
  }

  static std::string old_row(const std::string& name, const std::string& hash, int flags = 0) {
    return "insert into dglusers values (null, '" + name + "', 'a@b.example', '', '" + hash +
           "', " + std::to_string(flags) + ");";
  }

  Ran run_import(const Words& words) const {
    return server.gloam(Words{"import", "dgamelaunch"} + words);
  }

  void log_in(const std::string& name, const std::string& password,
              const std::string& answer) const {
    server.lobby().type('l' + name + '\r' + password + '\r').await(answer);
  }

  std::string stored_hash(const std::string& name) const {
    return server.database()
        .run("select password_hash from accounts where name = $1", {name})
        .at(0)
        .text("password_hash");
  }
};

}  // namespace

TEST_CASE_METHOD(MovingServer, "a slip that an old hash cannot see never becomes the password") {
  const std::string file =
      old_database(old_row("Ada", des_hash) + old_row("bob", sha512_hash("twenty letters typed")) +
                   old_row("cy", des_hash, 2) + old_row("di", "loRj3Z5VmXmI.OLWVQ.xPcLg"));
  CHECK(run_import({file}).status == 0);
  log_in("di", "longpassword124", "do not match");
  log_in("di", "longpassword123", "Logged in as di");
  CHECK_THAT(stored_hash("di"), Catch::StartsWith("$argon2id$"));

  log_in("ada", "passwor", "do not match");
  log_in("ada", "passwordTYPO", "Logged in as Ada");
  log_in("ada", "password1234", "Logged in as Ada");
  log_in("bob", "twenty letters typed and mroe", "Logged in as bob");
  log_in("bob", "twenty letters typed and more", "Logged in as bob");
  log_in("cy", "password", "it was locked before the server moved");
}

TEST_CASE("hashes that were stored bare are wrapped, once no node from before that runs") {
  Server server;
  REQUIRE(
      server.gloam({"import", "dgamelaunch", server.scratch().write("users", "ada:::\n")}).status ==
      0);
  const auto stored = [&] {
    return server.database().run("select password_hash from accounts").at(0).text("password_hash");
  };
  server.database().run("update accounts set password_hash = 'papAq5PwY/QQM'");
  server.database().run("insert into nodes_before_wrapping select id from nodes");
  sql::Connection database = server.database();
  CHECK(eventually([&] { return sql::has_node_from_before_wrapping(database); }));
  server.stop(SIGTERM);
  server.start();
  CHECK(eventually([&] { return stored().starts_with("imported:"); }));
  server.lobby().type("lada\rpassword\r").await("Logged in as ada");
}

TEST_CASE_METHOD(MovingServer, "an import names each row that it cannot take and can be tried") {
  server.add_password_player("local");
  const std::string file = old_database(
      old_row("ada", des_hash, 1) + old_row("ADA", des_hash) + old_row("-up", des_hash) +
      old_row("Local", des_hash) + old_row("nethack", des_hash) + old_row("bob", "LOCKED") +
      old_row("e\x1b[2J", des_hash) + "insert into dglusers (id) values (20);");
  const Words words{file, "--set", "ssh.guest_login=nethack"};
  const Ran tried = run_import(words + Words{"--dry-run"});
  CHECK(server.database().run("select from accounts").size() == 1);
  const Ran done = run_import(words);
  CHECK(done.status == 1);
  CHECK(tried.output == done.output + "This was a dry run, and nothing has changed.\n");
  for (const char* const remark :
       {"row 1, 'ada': taken, but not as an admin", "row 2, 'ADA': not taken: row 1 has the same",
        "row 3, '-up': not taken: a name is", "row 4, 'Local': not taken: somebody has registered",
        "row 5, 'nethack': not taken: the name 'nethack' is kept for visitors",
        "row 6, 'bob': taken with no password", "row 7, 'e?[2J': not taken",
        "row 20, '': not taken", "2 added, 0 with a newer password, 0 here already, 6 not taken"}) {
    CHECK_THAT(done.output, Contains(remark));
  }
  log_in("bob", "LOCKED", "do not match");
  log_in("local", "secret", "Logged in as local");

  CHECK_THAT(run_import(words + Words{"--adopt", "locale"}).errors, Contains("no player 'locale'"));
  CHECK_THAT(run_import(words + Words{"--adopt", "LOCAL"}).output,
             Contains("3 here already, 5 not taken") && Contains("'bob': taken with no password") &&
                 Contains("'ada': taken, but not as an admin"));
  log_in("local", "secret", "Logged in as local");
}

TEST_CASE_METHOD(MovingServer, "a name that starts with a digit is imported but not registered") {
  REQUIRE(run_import({old_database(old_row("7up", des_hash) + old_row("42", des_hash))}).status ==
          0);
  log_in("7UP", "password", "Logged in as 7up");
  CHECK(server.get("/players/42").status == 200);
  CHECK(server.gloam({"admin", "ban", "42", "spam"}).status == 0);
  log_in("42", "password", "spam");
  server.lobby().type("r8up\r").await("starts with a letter");
}

TEST_CASE_METHOD(MovingServer, "a second import brings what is new and undoes nothing done here") {
  REQUIRE(run_import({old_database(old_row("ada", des_hash) + old_row("bob", des_hash))}).status ==
          0);
  log_in("ada", "password", "Logged in as ada");
  const Ran again = run_import({old_database(
      "update dglusers set password = '" + sha512_hash("newer") + "';" + old_row("cy", des_hash) +
      "update dglusers set flags = 2 where username = 'ada'")});
  CHECK(again.status == 0);
  CHECK_THAT(again.output, Contains("1 added, 1 with a newer password, 1 here already") &&
                               Contains("'ada': locked there, but not banned here"));
  log_in("ada", "password", "Logged in as ada");
  log_in("bob", "newer", "Logged in as bob");
}

TEST_CASE_METHOD(MovingServer, "a flat file of accounts is read as editors save it") {
  const Ran ran = run_import(
      {server.scratch().write("dgl-login",
                              "\xef\xbb\xbf"
                              "ada:a@b.example:" +
                                  des_hash + ":\r\rbob\r\n cy :\xe9:" + des_hash + ":A=b:c")});
  CHECK(ran.output ==
        "line 3: not taken: it is not NAME:EMAIL:PASSWORD:ENVIRONMENT\n"
        "Accounts: 2 added, 0 with a newer password, 0 here already, 1 not taken.\n");
  CHECK_THAT(stored_hash("ada"), Contains("$argon2id$") && !Contains(des_hash.substr(2)));
  log_in("ada", "password", "Logged in as ada");
  log_in("cy", "password", "Logged in as cy");

  const Scratch empty;
  for (const auto& [file, cause] : std::vector<std::pair<std::string, std::string>>{
           {server.scratch() / "absent", "No such file"},
           {empty / ".", "is a folder with no"},
           {server.scratch() / ".", "there are several"},
           {server.scratch().write("notes", "hello\n"), "is neither"},
           {old_database("drop table dglusers"), "no such table: dglusers"}}) {
    const Ran refused = run_import({file});
    CHECK(refused.status == 2);
    CHECK_THAT(refused.errors, Contains(cause));
  }
}

TEST_CASE("players of the old server come by its login for visitors and meet its host key") {
  Server server;
  const auto new_key = [&](const std::string& type, const std::string& passphrase) {
    std::string file = server.scratch() / (type + passphrase);
    REQUIRE(run({"ssh-keygen", "-q", "-t", type, "-N", passphrase, "-f", file}).status == 0);
    return file;
  };
  const std::string key = new_key("ed25519", "");
  const Words run_import{"import", "dgamelaunch", server.scratch().write("users", "ada:::\n"),
                         "--host-key"};
  for (const std::string& unfit : {key + ".pub", new_key("ed25519", "passphrase")}) {
    CHECK_THAT(server.gloam(run_import + Words{unfit}).errors, Contains("ssh_host_ed25519_key"));
  }
  CHECK(server.database().run("select from accounts").empty());
  REQUIRE(server.gloam(run_import + Words{key}).status == 0);
  CHECK(server.stop(SIGTERM) == 0);
  server.start({"--set", "ssh.guest_login=NetHack"});

  const std::string known_hosts =
      server.scratch().write("old-hosts", "* " + contents_of(key + ".pub"));
  for (const std::string guest : {"nethack", "play"}) {
    CHECK(run({"ssh", "-F", "none", "-oBatchMode=yes", "-oStrictHostKeyChecking=yes",
               "-oUserKnownHostsFile=" + known_hosts, "-p", std::to_string(server.port()),
               guest + "@127.0.0.1", "who"})
              .status == 0);
  }
  CHECK_THAT(server.get("/").body, Contains("nethack@") && !Contains("play@"));
  server.lobby("nethack").type("rNethack\r").await("is kept for visitors");
}

}  // namespace gloam::test
