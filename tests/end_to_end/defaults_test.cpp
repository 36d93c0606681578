#include <catch2/catch.hpp>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/prctl.h>
#include <sys/syscall.h>

#include <array>
#include <cerrno>
#include <filesystem>
#include <future>
#include <regex>

#include "tests/support/fixtures/server.hpp"

// What a server does when nothing is set, so these do without the fixture's settings.

namespace gloam::test {
namespace {

Words serve_plainly(const Scratch& scratch) {
  return {gloam_program(), "serve",    "--data", scratch / "data/", "--ssh",
          "off",           "--telnet", "off",    "--set",           "web.listen=127.0.0.1:0"};
}

int await_web_port(Process& server) {
  REQUIRE(eventually([&] { return contains(server.output(), "Signing key") || server.status(); }));
  INFO(server.errors());
  REQUIRE_FALSE(server.status());
  const std::string greeting = server.output();
  return std::stoi(greeting.substr(greeting.find(':', greeting.find("web=")) + 1));
}

/// Runs `work` on a thread for which, as for its children, the kernel seems to lack Landlock.
template <typename Work>
auto without_landlock(const Work& work) {
  return std::async(std::launch::async,
                    [&work] {
                      std::array<sock_filter, 4> filter{
                          {BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(seccomp_data, nr)),
                           BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_landlock_create_ruleset, 0, 1),
                           BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | ENOSYS),
                           BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW)}};
                      const sock_fprog program{filter.size(), filter.data()};
                      daemon::checked(prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0), "no_new_privs");
                      daemon::checked(prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &program),
                                      "seccomp");
                      return work();
                    })
      .get();
}

}  // namespace

TEST_CASE("a new server makes a backup that outlives its data folder") {
  const Scratch scratch;
  const Words data{"--data", scratch / "data"};
  REQUIRE(run(Words{gloam_program(), "user", "add", "ada", "--password-stdin"} + data, "secret")
              .status == 0);
  const auto status = [&] { return run(Words{gloam_program(), "status"} + data).output; };
  CHECK_THAT(status(), Catch::Contains("No backup has been made."));
  CHECK_FALSE(std::filesystem::exists(scratch / "data-backups"));

  Process server(serve_plainly(scratch));
  await_web_port(server);
  REQUIRE(eventually([&] { return contains(status(), "All is well"); }));
  server.stop(SIGINT);
  std::filesystem::remove_all(scratch / "data");
  const std::string file = std::filesystem::directory_iterator(scratch / "data-backups")->path();
  REQUIRE(run(Words{gloam_program(), "restore", file} + data).status == 0);
  CHECK_THAT(
      run(Words{gloam_program(), "user", "add", "ada", "--password-stdin"} + data, "secret").errors,
      Catch::Contains("taken"));
}

TEST_CASE("visitors through an unlisted local proxy meet the limits and cannot read the metrics") {
  const Scratch scratch;
  Process server(serve_plainly(scratch) + Words{"--set", "limits.web_requests_per_minute=12"});
  const int port = await_web_port(server);
  CHECK(fetch(port, "/metrics").status == 200);
  CHECK(fetch(port, "/metrics", {"-H", "Host: localhost"}).status == 200);
  for (const char* const header : {"X-Forwarded-For: 127.0.0.1", "Forwarded: for=192.0.2.1",
                                   "Via: 1.1 proxy", "Host: gloam.example"}) {
    CAPTURE(header);
    CHECK(fetch(port, "/metrics", {"-H", header}).status == 403);
  }
  CHECK(fetch(port, "/metrics", {"--http1.0"}).status == 403);

  bool is_limited = false;
  for (int guise = 1; guise <= 40 && !is_limited; ++guise) {
    const std::string claim = "X-Forwarded-For: 192.0.2." + std::to_string(guise);
    is_limited = fetch(port, "/healthz", {"-H", claim}).status == 429;
  }
  CHECK(is_limited);
  CHECK_THAT(server.errors(), Catch::Contains("is not in web.proxies"));
  server.stop(SIGINT);
}

TEST_CASE("a kernel without Landlock serves the public only when told to") {
  const Scratch scratch;
  // Each of these stops at the database, which is not there, unless it was refused before.
  const auto complaint = [&](const Words& options) {
    return without_landlock([&] {
      return run(serve_plainly(scratch) + Words{"--database", "host=" + scratch / "nobody"} +
                 options)
          .errors;
    });
  };
  const Words behind_proxy{"--set", "web.proxies=127.0.0.1"};
  CHECK_THAT(complaint({"--set", "web.listen=:0"}), Catch::Contains("lacks Landlock"));
  CHECK_THAT(complaint(behind_proxy), Catch::Contains("lacks Landlock"));
  CHECK_THAT(complaint({}), Catch::Contains("cannot reach the database"));
  CHECK_THAT(complaint(behind_proxy + Words{"--set", "engine.needs_landlock=false"}),
             Catch::Contains("cannot reach the database"));
}

TEST_CASE("a kernel that is too old is named at the start") {
  const Scratch scratch;
  const Words old_kernel{"setarch", "--uname-2.6"};
  const auto names_it = Catch::Contains("needs Linux 5.14 or later, and this is 2.6");
  CHECK_THAT(run(old_kernel + serve_plainly(scratch)).errors, names_it);
  CHECK_THAT(run(old_kernel + Words{gloam_program(), "user", "add", "ada", "--password-stdin",
                                    "--data", scratch / "data"},
                 "secret")
                 .errors,
             names_it);
}

TEST_CASE("the jail for fail2ban has the ports that the operator's guide opens") {
  const std::string guide = contents_of(source_folder() / "docs/operators/README.md");
  std::smatch opened;
  // The first port is that of the machine's own sshd.
  REQUIRE(std::regex_search(guide, opened, std::regex(R"(ufw allow \d+,([\d,]+)/tcp)")));
  CHECK(contains(contents_of(source_folder() / "docs/reference/monitoring.md"),
                 "port = " + opened.str(1) + '\n'));
}

}  // namespace gloam::test
