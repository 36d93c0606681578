#pragma once

#include <catch2/catch.hpp>

#include "daemon/guests/folders/folder_archive.hpp"
#include "sql/store/accounts/accounts.hpp"
#include "sql/store/guests/guest_folders.hpp"
#include "tests/support/fixtures/server.hpp"

namespace gloam::test {

/// A dgamelaunch server's folder, which the service's user cannot enter, beside a running Gloam.
struct OldChroot {
  const Server server;
  const std::string root = server.scratch() / "old";

  explicit OldChroot(const Words& options = {}) : server(options) {
    set_players({"Ada", "bob"});
    std::filesystem::permissions(root, std::filesystem::perms::owner_all);
  }

  std::string put(const std::string& path, std::string_view bytes) const {
    return server.scratch().write("old/" + path, bytes);
  }

  /// Each player has the password "password".
  void set_players(const Words& names) const {
    std::string lines;
    for (const std::string& name : names) {
      lines += name + ":a@b.example:papAq5PwY/QQM:\n";
    }
    put("dgl-login", lines);
  }

  Ran hosting(const Words& words, std::string_view input = "") const {
    return server.gloam(words + Words{"--set", "guests.installed=true"}, input);
  }

  /// Returns a digest of all that an import can change.
  std::string fingerprint() const {
    return server.database()
        .run(R"(
          select md5(string_agg(query_to_xml(format('select * from %I t order by t::text', table_name),
                                             true, false, '')::text, '' order by table_name))
          from information_schema.tables
          where table_schema = current_schema() and table_type = 'BASE TABLE'
            and table_name ~ '^(guest_|imported_|accounts$|audit)')")
        .at(0)
        .text("md5");
  }

  /// Does a dry run first, which must change nothing and print the same.
  Ran run_import(const Words& more = {}) const {
    const Words words = Words{"import", "dgamelaunch", root} + more;
    const std::string before = fingerprint();
    const Ran tried = hosting(words + Words{"--dry-run"});
    CHECK(fingerprint() == before);
    Ran done = hosting(words);
    CHECK_THAT(done.errors, Catch::Equals(""));
    CHECK(tried.output == done.output + "This was a dry run, and nothing has changed.\n");
    CHECK(tried.status == done.status);
    return done;
  }

  std::int64_t id_of(const std::string& name) const {
    sql::Connection database = server.database();
    return sql::find_account(database, name).value().id;
  }

  daemon::FolderFiles folder(const std::string& name, const std::string& game = "nethack") const {
    sql::Connection database = server.database();
    const auto archive = sql::guest_folder_of(database, id_of(name), game);
    return archive ? daemon::unpack_files(*archive, 1 << 26) : daemon::FolderFiles{};
  }

  void open_sitting(const std::string& name) const {
    server.database().run("insert into guest_sittings (account_id, game) values ($1, 'nethack')",
                          {id_of(name)});
  }
};

}  // namespace gloam::test
