#include <arpa/inet.h>
#include <catch2/catch.hpp>
#include <netinet/tcp.h>
#include <sys/socket.h>

#include "tests/support/fixtures/cluster.hpp"
#include "tests/support/fixtures/games.hpp"
#include "tests/support/fixtures/haproxy.hpp"
#include "tests/support/fixtures/tcp.hpp"

namespace gloam::test {
namespace {

daemon::Descriptor dial_as_proxy(int port) {
  daemon::Descriptor line(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0));
  sockaddr_in address{.sin_family = AF_INET, .sin_addr = {inet_addr(Haproxy::source)}};
  daemon::checked(bind(line.get(), reinterpret_cast<sockaddr*>(&address), sizeof address), "bind");
  address = {.sin_family = AF_INET, .sin_port = htons(port), .sin_addr = {htonl(INADDR_LOOPBACK)}};
  daemon::checked(connect(line.get(), reinterpret_cast<sockaddr*>(&address), sizeof address),
                  "connect");
  const int on = 1;
  setsockopt(line.get(), IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
  return line;
}

void send_on_line(const daemon::Descriptor& line, std::string_view bytes) {
  REQUIRE(send(line.get(), bytes.data(), bytes.size(), MSG_NOSIGNAL) == std::ssize(bytes));
}

bool is_answered_with(const daemon::Descriptor& line, std::string_view text) {
  std::string answer;
  return eventually([&] { return contains(answer += take_bytes(line), text); });
}

/// A reset counts too, since unread bytes cause one.
bool is_cut_off(const daemon::Descriptor& line) {
  return eventually([&] {
    char byte = 0;
    const ssize_t count = recv(line.get(), &byte, 1, MSG_DONTWAIT);
    return count == 0 || (count < 0 && errno == ECONNRESET);
  });
}

}  // namespace

TEST_CASE("behind HAProxy bans and limits and the admin's list go by the client's address") {
  const Cluster cluster;
  const Words options = behind_haproxy() + Words{"--set", "limits.spare_loopback=false", "--set",
                                                 "limits.web_requests_per_minute=120"};
  const Server one(options, cluster.url());
  const Server two(options, cluster.url());
  const Haproxy haproxy(one, two, GENERATE(1, 2));
  one.add_player("ada");
  REQUIRE(one.gloam({"admin", "promote", "ada"}).status == 0);
  Client(haproxy.ssh("ada", "127.0.0.7")).type("xw").await("ada from 127.0.0.7");

  // HAProxy spreads these over the nodes.
  Client first(haproxy.ssh("play", "127.0.0.9"));
  Client second(haproxy.ssh("play", "127.0.0.9"));
  Client third(haproxy.telnet("127.0.0.9"));
  for (Client* const client : {&first, &second, &third}) {
    client->await("Register");
  }
  REQUIRE(two.gloam({"admin", "ban", "127.0.0.9", "floods"}).status == 0);
  for (Client* const client : {&first, &second, &third}) {
    client->await("Your address is banned: floods").await_exit();
  }
  CHECK(eventually([&] {
    return contains(run(haproxy.ssh("play", "127.0.0.9") + Words{"who"}).errors, "banned: floods");
  }));
  CHECK(run(haproxy.ssh("play", "127.0.0.8") + Words{"who"}).status == 0);

  // What a client writes in X-Forwarded-For gains it nothing.
  const std::string many =
      "http://127.0.0.1:" + std::to_string(haproxy.web_port()) + "/healthz?[1-400]";
  const Ran flood = run({"curl", "--disable", "--silent", "--noproxy", "*", "--interface",
                         "127.0.0.5", "--header", "X-Forwarded-For: 127.0.0.6", many});
  CHECK_THAT(flood.output,
             Catch::Contains("too many requests from your address", Catch::CaseSensitive::No));
  CHECK(haproxy.get("/scores", "127.0.0.6").status == 200);
  CHECK_THAT(one.log() + two.log(), !Catch::Contains("PROXY"));
}

TEST_CASE("HAProxy takes a dead node's player to the other and lets the node back in") {
  const Cluster cluster;
  Server one(behind_haproxy(), cluster.url());
  Server two(behind_haproxy(), cluster.url());
  const Haproxy haproxy(one, two);
  one.add_player("ada");
  const Words play = haproxy.ssh("ada", "127.0.0.7", {"-t"}) + Words{"play sprint"};
  Client before(play);
  wait_until_turn(begin_game(before), 2);
  const bool is_at_one =
      !one.database().run("select from leases where node_id = (select min(id) from nodes)").empty();
  Server& dead = is_at_one ? one : two;
  const Server& other = is_at_one ? two : one;
  dead.stop(SIGKILL);
  before.await_exit();
  Client after(play);
  wait_until_turn(after.await("Turn 2"), 3);
  CHECK(other.list({"games"}).size() == 1);
  const std::string name = is_at_one ? "ssh/one" : "ssh/two";
  CHECK(eventually([&] { return contains(haproxy.log(), name + " is DOWN"); }));
  dead.start(behind_haproxy());
  CHECK(eventually([&] { return contains(haproxy.log(), name + " is UP"); }));
}

TEST_CASE("a PROXY header is required of proxies and believed of nobody else") {
  const Server server(behind_haproxy());
  REQUIRE(server.gloam({"admin", "ban", "2001:db8::/32", "floods"}).status == 0);
  const std::string header = "PROXY TCP6 2001:db8::7 ::1 1 2\r\n";
  const auto silent = dial_as_proxy(server.telnet_port());

  CHECK(eventually([&] {
    const auto split = dial_as_proxy(server.port());
    for (const char byte : header) {
      send_on_line(split, {&byte, 1});
    }
    std::string answer;
    REQUIRE(eventually([&] { return !(answer = take_bytes(split)).empty(); }));
    return contains(answer, "banned: floods");
  }));
  const auto stranger = dial(server.web_port());
  send_on_line(stranger, header + "GET /healthz HTTP/1.1\r\nHost: a\r\n\r\n");
  CHECK(is_answered_with(stranger, "HTTP/1.1 400"));
  const auto check = dial_as_proxy(server.web_port());
  send_on_line(check, "PROXY UNKNOWN\r\nGET /healthz HTTP/1.1\r\nHost: a\r\n\r\n");
  CHECK(is_answered_with(check, "HTTP/1.1 200"));

  const auto bare = dial_as_proxy(server.web_port());
  send_on_line(bare, "GET /healthz HTTP/1.1\r\nHost: a\r\n\r\n");
  CHECK(is_cut_off(bare));
  CHECK(is_cut_off(silent));
  CHECK(eventually([&] {
    return contains(server.log(), "did not begin with a PROXY header") &&
           contains(server.log(), "no PROXY header came");
  }));
}

TEST_CASE("a crowd of silent connections from a proxy keeps nobody out") {
  const Server server(behind_haproxy());
  std::vector<daemon::Descriptor> crowd(300);
  std::ranges::generate(crowd, [&] { return dial_as_proxy(server.port()); });
  const auto honest = dial_as_proxy(server.port());
  send_on_line(honest, "PROXY TCP4 192.0.2.7 10.0.0.1 1 2\r\n");
  CHECK(is_answered_with(honest, "SSH-2.0"));
  CHECK(is_cut_off(crowd.front()));
  CHECK(std::ranges::count(server.log(), '\n') < 30);
}

TEST_CASE("the settings for proxies are checked") {
  const auto [setting, complaint] = GENERATE(table<std::string, std::string>({
      {"ssh.proxies=haproxy", "ssh.proxies: "},
      {"telnet.proxies=10.0.0.1, 10.0.0.0/33", "10.0.0.0/33"},
      {"web.proxy_protocol=true", "needs web.proxies"},
  }));
  const Scratch scratch;
  const Ran ran = run({gloam_program(), "serve", "--data", scratch / "data", "--ssh", "off",
                       "--telnet", "off", "--web", "127.0.0.1:0", "--set", setting});
  CHECK(ran.status == 2);
  CHECK_THAT(ran.errors, Catch::Contains(complaint));
}

}  // namespace gloam::test
