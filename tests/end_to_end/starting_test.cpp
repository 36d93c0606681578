#include <catch2/catch.hpp>

#include "tests/support/fixtures/server.hpp"

namespace gloam::test {
namespace {

void check_one_line(const Ran& ran, const std::string& cause) {
  CHECK(ran.status == 2);
  CHECK(ran.output.empty());
  CHECK_THAT(ran.errors, Catch::StartsWith("gloam: ") && Catch::Contains(cause));
  CHECK(std::ranges::count(ran.errors, '\n') == 1);
}

}  // namespace

TEST_CASE("a server that cannot start says why in one line") {
  const Server running;
  const Scratch scratch;
  const auto serve = [&](const Words& options, const std::string& data = "data") {
    return run(Words{gloam_program(), "serve", "--data", scratch / data, "--set",
                     "ssh.listen=127.0.0.1:0", "--telnet", "off", "--web", "off"} +
               options);
  };
  const std::string taken = "127.0.0.1:" + std::to_string(running.port());
  check_one_line(serve({"--ssh", taken}), taken + ": Address already in use");
  check_one_line(serve({"--database", "postgresql:///gloam?host=" + scratch / "nobody"}),
                 "cannot reach the database");
  check_one_line(serve({"--set", "limits.conections=5"}), "nearest is limits.connections");
  check_one_line(serve({"--config", scratch.write("a.toml", "[ssh\n")}), "a.toml, line 1");
  check_one_line(serve({"--config", scratch / "missing.toml"}), "No such file");
  check_one_line(serve({"--shh", "off"}), "--shh");
  check_one_line(serve({}, std::string(100, 'x')), "too long");
  check_one_line(serve({}, scratch.write("file", "") + "/data"), "Not a directory");
  check_one_line(serve({"--set", "database.programs=" + scratch / ""}), "initdb");

  check_one_line(run({gloam_program(), "verify", "--all", "--data", scratch / "typo"}),
                 "no database in");

  // The folder is closed to its owner, and to the user that root becomes.
  std::filesystem::create_directory(scratch / "closed");
  std::filesystem::permissions(scratch / "closed", std::filesystem::perms::owner_read);
  check_one_line(serve({}, "closed/data"), "Permission denied");
}

TEST_CASE("the server gives up root and keeps its keys across a restart") {
  Server server;
  CHECK_THAT(contents_of("/proc/" + std::to_string(server.id()) + "/status"),
             !Catch::Contains("Uid:\t0"));
  const std::string greeting = server.greeting();
  REQUIRE(server.ask({"who"}).status == 0);
  const std::string known = run({"ssh-keygen", "-lf", server.scratch() / "known_hosts"}).output;
  CHECK_THAT(greeting, Catch::Contains(known.substr(known.find("SHA256:"), 50)));

  const pid_t postgres = children_of(server.id(), "postgres").at(0);
  Client browser = server.lobby();
  browser.await("Register");
  CHECK(server.stop(SIGINT) == 0);
  browser.await("The server is stopping").await_gone("Register");
  CHECK_FALSE(is_alive(postgres));
  server.start();
  CHECK(server.greeting() == greeting);
  CHECK(server.ask({"who"}).status == 0);
}

TEST_CASE("commands start the private cluster on demand and can overlap") {
  const Scratch scratch;
  const auto add = [&](const char* name) {
    return Words{gloam_program(),    "user",   "add",          name,
                 "--password-stdin", "--data", scratch / "a b"};
  };
  Process first(add("ada"), "secret words\n");
  Process second(add("bob"), "secret words\n");
  CHECK(first.wait() == 0);
  CHECK(second.wait() == 0);
  const Ran again = run(add("ADA"), "secret words\n");
  CHECK(again.status == 1);
  CHECK_THAT(again.errors, Catch::Contains("taken"));
  check_one_line(run(add("eve"), "short\n"), "at least 6");
  check_one_line(run(add("play"), "secret words\n"), "kept for visitors");
  check_one_line(run(add("a\x1b[2J"), "secret words\n"), "letters, digits");
}

}  // namespace gloam::test
