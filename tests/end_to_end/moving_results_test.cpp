#include <fmt/core.h>

#include "tests/end_to_end/old_chroot.hpp"

namespace gloam::test {
namespace {

using Catch::Contains;

struct OldResults : OldChroot {
  static std::string line(const std::string& name, int start) {
    return fmt::format(
        "version=3.6.6\tpoints=7\tname={}\tdeath=killed by caf\xe9\tstarttime={}\tendtime={}\n",
        name, start, start + 60);
  }

  sql::Rows results() const {
    return server.database().run("select * from guest_results order by game, first_byte");
  }

  std::string log() const {
    std::string bytes;
    for (const sql::Row& row : results()) {
      REQUIRE(row.number("first_byte") == std::ssize(bytes));
      bytes += row.bytes("line");
    }
    return bytes;
  }
};

}  // namespace

TEST_CASE_METHOD(OldResults, "a game that ended on one of NetHack's planes has that place") {
  std::string lines;
  int start = 0;
  for (const char* const level : {"-5", "-4", "-3", "-2", "-1", "5"}) {
    lines += fmt::format("deathlev={}\t{}", level, line("Ada", ++start));
  }
  put("nh366/var/xlogfile", lines);
  run_import();
  Words places;
  for (const sql::Row& row : results()) {
    places.push_back(row.text("place"));
  }
  CHECK(places == Words{"Astral Plane", "Plane of Water", "Plane of Fire", "Plane of Air",
                        "Plane of Earth", "Level 5"});
}

TEST_CASE_METHOD(OldResults, "an old log keeps its bytes and offsets as it grows") {
  std::string old;
  for (int start = 0; start < 1000; ++start) {
    old += line(start % 2 == 0 ? "Ada" : "bob", start);
  }
  const std::string next = line("Ada", 5000);
  put("nh366/var/xlogfile", old + next.substr(0, next.size() - 2));
  CHECK_THAT(run_import().output, Contains("xlogfile, line 1001: not taken: it has no line feed") &&
                                      !Contains("offsets"));
  CHECK((log() == old));
  put("nh366/var/xlogfile", old + next);
  const Ran again = run_import();
  CHECK(again.status == 0);
  CHECK_THAT(again.output,
             Contains("results: 1 added, 0 newer, 1000 here already") && !Contains("offsets"));
  CHECK((log() == old + next));
}

TEST_CASE_METHOD(OldResults,
                 "a bad line of an old log is named and so is the shift that it makes") {
  put("nh366/var/xlogfile", line("Ada", 1) + "version=3.6.6\tname=bob\n" + line("Ada", 1) +
                                std::string(200'000, 'x') + '\n' + line("bob", 2));
  const Ran ran = run_import();
  CHECK(ran.status == 1);
  CHECK_THAT(ran.output, Contains("line 2: not taken: it has no points=") &&
                             Contains("line 3: not taken: it repeats an earlier line") &&
                             Contains("line 4: not taken: it is longer than 16 KiB") &&
                             Contains("from line 5 on its byte offsets differ"));
  CHECK(log() == line("Ada", 1) + line("bob", 2));
}

TEST_CASE_METHOD(OldResults, "the logs of two versions are joined only if both are named") {
  put("nh343/var/xlogfile", line("Ada", 1));
  put("nh366/var/xlogfile", line("Ada", 2));
  CHECK_THAT(run_import().output,
             Contains("results: not taken: they are in nh343/var/ and nh366/var/"));
  CHECK(log().empty());
  const std::string both = server.scratch().write(
      "both.toml",
      "guests.games.nethack.import.results = ['nh343/var/xlogfile', 'nh366/var/xlogfile']");
  CHECK_THAT(run_import({"--config", both}).output, Contains("gave no dump: 1, such as line 1"));
  CHECK(log() == line("Ada", 1) + line("Ada", 2));
}

TEST_CASE_METHOD(OldResults, "old results and dumps go to imported accounts alone") {
  server.add_password_player("local");
  set_players({"Ada", "local"});
  put("crawl-master/crawl-0.28/saves/logfile",
      "v=0.28.0:name=Ada:place=D::2:start=20230001000000S:sc=86:end=20230031235950S\n");
  put("dgldir/morgue/Ada/morgue-Ada-20230131-235950.txt.gz", run({"gzip"}, "morgue").output);
  put("nh366/var/xlogfile", line("Ada", 10) + line("local", 20) + line("late", 30));
  put("dgldir/userdata/Ada/dumplog/10.nh366.txt", "ada's");
  put("dgldir/userdata/Ada/dumplog/100.nh366.txt", "another game's");
  put("dgldir/userdata/local/dumplog/20.nh366.txt", "the namesake's");
  put("dgldir/userdata/l/late/nethack/dumplog/30.nh.txt", "late's");
  const auto owned = [&] {
    std::vector<std::pair<std::int64_t, std::string>> found;
    for (const sql::Row& row : results()) {
      found.emplace_back(row.number("account_id"), row.bytes("dump"));
    }
    return found;
  };
  CHECK_THAT(run_import().output, Contains("accounts did not come: 2"));
  decltype(owned()) expected{{id_of("ada"), "morgue"}, {id_of("ada"), "ada's"}, {0, ""}, {0, ""}};
  CHECK(owned() == expected);

  set_players({"Ada", "local", "late"});
  CHECK_THAT(run_import().output, Contains("nethack results: 0 added, 1 newer, 2 here already"));
  expected.back() = {id_of("late"), "late's"};
  CHECK(owned() == expected);
}

}  // namespace gloam::test
