#include <catch2/catch.hpp>
#include <fcntl.h>
#include <netinet/in.h>
#include <sys/ptrace.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/uio.h>
#include <sys/wait.h>

#include <csignal>

#include "daemon/base/system/local_socket.hpp"
#include "daemon/base/system/packing.hpp"
#include "daemon/server/site/database_relay.hpp"
#include "daemon/server/site/site_status.hpp"
#include "tests/support/fixtures/cluster.hpp"
#include "tests/support/fixtures/server.hpp"
#include "web-scoreboard/sandbox/site_sandbox.hpp"

namespace gloam::test {
namespace {

/// Returns the names of the ways out that a confined child could take.
std::string ways_out_of_site_sandbox() {
  auto [near_end, far_end] = daemon::socket_pair("test");
  const pid_t parent = getpid();
  const pid_t child = fork();
  if (child == 0) {
    web::confine_site();
    std::string open_ways = "tried";
    const auto note = [&](const char* name, long result) {
      open_ways += result < 0 && errno == EPERM ? "" : std::string(" ") + name;
    };
    char byte = 0;
    const iovec memory{&byte, 1};
    const sockaddr nowhere{AF_UNSPEC};
    std::array<int, 2> ends{};
    note("open", open("/etc/passwd", O_RDONLY));
    note("tcp", socket(AF_INET, SOCK_STREAM, 0));
    note("local", socket(AF_UNIX, SOCK_STREAM, 0));
    note("datagrams", socketpair(AF_UNIX, SOCK_DGRAM | SOCK_CLOEXEC, 0, ends.data()));
    note("connect", connect(far_end.get(), &nowhere, sizeof nowhere));
    note("kill", kill(parent, 0));
    note("tgkill", tgkill(parent, parent, 0));
    note("owner", fcntl(far_end.get(), F_SETOWN, parent));
    note("pidfd", syscall(SYS_pidfd_open, parent, 0));
    note("renice", setpriority(PRIO_PROCESS, parent, getpriority(PRIO_PROCESS, parent)));
    note("limits", prlimit(parent, RLIMIT_CORE, nullptr, nullptr));
    note("ptrace", ptrace(PTRACE_TRACEME, 0, nullptr, nullptr));
    note("memory", process_vm_readv(parent, &memory, 1, &memory, 1, 0));
    note("exec", execl("/bin/true", "true", nullptr));
    daemon::send_frame(far_end.get(), open_ways);
    _exit(0);
  }
  far_end = daemon::Descriptor();
  const auto report = daemon::receive_frame(near_end.get(), 1000);
  waitpid(child, nullptr, 0);
  return report.value_or("nothing");
}

/// Sends statements as a site that has been broken into would.
class HostileSite {
 public:
  explicit HostileSite(const std::string& url) {
    auto [near_end, far_end] = daemon::socket_pair("test");
    socket_ = std::move(near_end);
    relay_.emplace(std::move(far_end), sql::Connection(url));
  }

  std::string error_of(const std::string& statement) const {
    daemon::send_frame(socket_.get(), daemon::packed(daemon::RelayedStatement{statement}));
    return daemon::unpacked<daemon::RelayedResult>(
               daemon::receive_frame(socket_.get(), 1 << 20).value())
        .error.value_or("");
  }

 private:
  daemon::Descriptor socket_;
  std::optional<daemon::DatabaseRelay> relay_;
};

}  // namespace

TEST_CASE("killing the site's process drops no terminal player, and it comes back by itself") {
  Server server;
  server.add_player("ada");
  Client ada = server.play("ada");
  ada.await("Who goes down").type("\r").await("Turn 0");
  Client visitor = server.telnet();
  visitor.await("Look up");
  WebSocket browser(server.web_port(), "/socket/play");
  REQUIRE(browser.receive());

  for (const int signal : {SIGKILL, SIGSEGV}) {
    const pid_t site = server.site();
    kill(site, signal);
    REQUIRE(eventually([&] { return !is_alive(site); }));
    // The port stays open, so this request waits for the new process.
    CHECK(server.get("/players/ada").status == 200);
  }
  while (browser.receive()) {
  }
  ada.type(".").await("Turn 1");
  visitor.type("w").await("ada");
  CHECK(contains(server.log(), "gloam-site ended with status 139"));
  CHECK(eventually(
      [&] { return contains(server.get("/metrics").body, "{transport=\"browser\"} 0"); }));

  const pid_t site = server.site();
  server.stop(SIGKILL);
  CHECK(eventually([&] { return !is_alive(site); }));
}

TEST_CASE("the site's process cannot open a file, connect anywhere or touch another process") {
  CHECK(ways_out_of_site_sandbox() == "tried");

  const Server server;
  const auto filters = [](pid_t id) {
    const std::string status = contents_of("/proc/" + std::to_string(id) + "/status");
    return std::stoi(status.substr(status.find("Seccomp_filters:") + 16));
  };
  CHECK(filters(server.site()) == filters(server.id()) + 1);
}

TEST_CASE("the site's role can read no password, key or mail, and can change no game") {
  const Server server;
  server.add_password_player("ada");
  REQUIRE(server.get("/players/ada").status == 200);
  CHECK_FALSE(
      server.database().run("select from pg_stat_activity where usename = 'gloam_site'").empty());

  const HostileSite site("user=gloam_site dbname=gloam port=5432 host=" +
                         server.scratch() / "data/postgres");
  CHECK(site.error_of("select name from accounts").empty());
  for (const char* const statement :
       {"select password_hash from accounts", "select a from accounts a",
        "select * from server_keys", "select * from recovery_codes", "select * from account_keys",
        "select * from mail", "select * from tournament_secrets", "select * from guest_folders",
        "update games set score = 1", "delete from log_chunks",
        "update accounts set is_admin = true", "set role gloam", "set session authorization gloam",
        "select pg_read_file('PG_VERSION')"}) {
    CAPTURE(statement);
    CHECK(contains(site.error_of(statement), "permission denied"));
  }
  CHECK(contains(site.error_of("copy games to stdout"), "may not copy"));
  CHECK(site.error_of("select 1").empty());
}

TEST_CASE("with an external database, the site uses the role that the operator gives it") {
  const Cluster cluster;
  sql::Connection database(cluster.url());
  database.run("create role pages login");
  {
    const Server server({}, cluster.url());
    CHECK(contains(server.log(), "give them a role in web.database_url"));
  }
  const Server server({"--set", "web.database_url=" + cluster.url() + "&user=pages"},
                      cluster.url());
  CHECK(server.get("/scores").status == 200);
  CHECK_FALSE(contains(server.log(), "web.database_url"));
  CHECK_FALSE(database.run("select from pg_stat_activity where usename = 'pages'").empty());

  CHECK_THROWS_WITH(Server({"--set", "web.database_url=" + cluster.url()}, cluster.url()),
                    Catch::Contains("can get at passwords and keys"));
}

TEST_CASE("a hostile site's report changes only the site's own figures") {
  daemon::Metrics metrics;
  daemon::SiteStatus status(metrics);
  status.answer({.loads = {{.name = "pages", .is_saturated = true, .address = "\x1b[2J"},
                           {.name = "made\"} up"}},
                 .bulletins = {"spent login/10.0.0.1 10 10 60\nheld web-connection/10.0.0.1 2\n"}});

  std::vector<daemon::Load> loads{{.name = "pages"}};
  status.add_loads_to(loads);
  REQUIRE(loads.size() == 1);
  CHECK(loads[0].is_saturated);
  CHECK_FALSE(contains(loads[0].address, "\x1b"));
  CHECK(status.take_bulletins() == std::vector<std::string>{"held web-connection/10.0.0.1 2\n"});
}

}  // namespace gloam::test
