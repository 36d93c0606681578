#include <catch2/catch.hpp>
#include <poll.h>
#include <sys/socket.h>

#include <csignal>
#include <mutex>
#include <thread>

#include "daemon/connections/ports/listener.hpp"
#include "tests/end_to_end/sample_game.hpp"
#include "tests/support/fixtures/tournaments.hpp"

namespace gloam::test {
namespace {

using Clock = std::chrono::steady_clock;

int free_port() { return daemon::Port::open({"127.0.0.1", 0}).address.port; }

/// Stands in for Discord. It gives the answers that it is made with, and then 204 for ever.
class MockWebhook {
 public:
  struct Post {
    nlohmann::json body;
    Clock::time_point time;
    bool was_taken;
  };

  explicit MockWebhook(std::vector<std::string> answers = {}) : answers_(std::move(answers)) {}

  std::string url() const { return "http://" + port_.address.text() + "/hook/very-secret"; }

  std::vector<Post> posts() {
    const std::lock_guard lock(mutex_);
    return posts_;
  }

  std::vector<std::string> await_taken(std::size_t count) {
    std::vector<std::string> taken;
    REQUIRE(eventually([&] {
      taken.clear();
      for (const Post& post : posts()) {
        if (post.was_taken) {
          taken.push_back(post.body["content"]);
        }
      }
      return taken.size() >= count;
    }));
    return taken;
  }

 private:
  void serve(const std::stop_token& stop) {
    for (pollfd entry{port_.socket.get(), POLLIN}; !stop.stop_requested(); poll(&entry, 1, 20)) {
      if (const daemon::Descriptor client(accept4(entry.fd, nullptr, nullptr, SOCK_CLOEXEC));
          client) {
        answer(client.get());
      }
    }
  }

  void answer(int client) {
    std::string request;
    for (char byte = 0;
         !request.ends_with('}') || !nlohmann::json::accept(request.substr(request.find('{')));
         request += byte) {
      if (read(client, &byte, 1) != 1) {
        return;
      }
    }
    const std::lock_guard lock(mutex_);
    const bool is_taken = posts_.size() >= answers_.size();
    const std::string head = is_taken ? "204 No Content" : answers_[posts_.size()];
    posts_.push_back(
        {nlohmann::json::parse(request.substr(request.find('{'))), Clock::now(), is_taken});
    daemon::write_all(client,
                      "HTTP/1.1 " + head + "\r\nContent-Length: 0\r\nConnection: close\r\n\r\n",
                      "cannot answer");
  }

  daemon::Port port_ = daemon::Port::open({"127.0.0.1", 0});
  std::vector<std::string> answers_;
  std::mutex mutex_;
  std::vector<Post> posts_;
  std::jthread thread_{std::bind_front(&MockWebhook::serve, this)};
};

void await_endpoints(const Server& server, std::size_t count) {
  REQUIRE(eventually(
      [&] { return server.database().run("select from news_deliveries").size() == count; }));
}

}  // namespace

TEST_CASE(
    "two nodes tell a webhook each thing once and in order, whatever the other endpoints do") {
  MockWebhook hook({"429 Too Many Requests\r\nRetry-After: 2", "500 Broken"});
  const daemon::Port silent = daemon::Port::open({"127.0.0.1", 0});
  const Words settings =
      many_starts() + Words{"--set", "web.url=https://gloam.example", "--set",
                            "announce.webhooks=http://" + silent.address.text() +
                                "/a, http://127.0.0.1:" + std::to_string(free_port()) +
                                "/very-secret," + hook.url()};
  Server first(settings);
  const Server second(
      settings, "user=gloam dbname=gloam port=5432 host=" + first.scratch() / "data/postgres");
  await_endpoints(first, 3);
  first.add_player("a_d_a");
  first.add_player("shy");
  first.lobby("shy").await("Logged in").type("aw").await("Nobody can watch");
  REQUIRE(first.gloam({"engine", "add", sample_engine()}).status == 0);
  Client visitor = second.lobby();
  visitor.await("Register");

  create_tournament(first, cup_rules("cup", "title = '@everyone [see](http://evil.example)'"));
  visitor.await("v) The tournament @everyone");
  win_sample(first, "shy");
  const std::int64_t won = win_sample(first, "a_d_a");
  visitor.await("v) a_d_a won a game of delve").type("v").await("Floor ");
  close_tournament(first, "cup");

  // A try that died on the last floor is deep enough to be announced too.
  const std::size_t deaths = first.database()
                                 .run(R"(
    select from games g join accounts a on a.id = g.account_id
    where a.name = 'a_d_a' and g.details ->> 'outcome' = 'died' and g.depth >= 10)")
                                 .size();
  const std::vector<std::string> taken = hook.await_taken(3 + deaths);
  REQUIRE(taken.size() == 3 + deaths);
  for (std::size_t death = 1; death <= deaths; ++death) {
    CHECK_THAT(taken[death], Catch::Contains("died in a game of delve"));
  }
  CHECK_THAT(
      taken[0],
      Catch::StartsWith(
          "The tournament @\u200beveryone \\[see\\](http:\u200b//evil.\u200bexample) has opened"));
  CHECK(taken[1 + deaths] ==
        "a\\_d\\_a won a game of delve, with 550 points in 10 turns: reached the bottom. "
        "https://gloam.example/games/" +
            std::to_string(won));
  CHECK_THAT(taken.back(),
             Catch::EndsWith(
                 "has closed, and its standings are final. https://gloam.example/tournaments/cup"));
  const auto posts = hook.posts();
  CHECK(posts[1].time - posts[0].time >= std::chrono::seconds(2));
  CHECK(posts[0].body["allowed_mentions"] == nlohmann::json::parse(R"({"parse": []})"));
  CHECK_THAT(first.log() + second.log(),
             Catch::Contains("the webhook at 127.0.0.1 will be tried again") &&
                 !Catch::Contains("very-secret"));
}

TEST_CASE("another node takes over a webhook where a dead one left off") {
  MockWebhook hook;
  const Server database;
  const std::string url =
      "user=gloam dbname=gloam port=5432 host=" + database.scratch() / "data/postgres";
  Server first({"--set", "announce.webhooks=" + hook.url()}, url);
  await_endpoints(database, 1);
  const Server second({"--set", "announce.webhooks=" + hook.url()}, url);
  create_tournament(database, cup_rules("early"));
  REQUIRE(eventually([&] {
    return !database.database().run("select from news_deliveries where last_id > 0").empty();
  }));
  first.stop(SIGKILL);
  create_tournament(database, cup_rules("late"));
  const auto taken = hook.await_taken(2);
  CHECK_THAT(taken.at(0), Catch::Contains("early"));
  CHECK_THAT(taken.at(1), Catch::Contains("late"));
}

TEST_CASE(
    "a real IRC server is told, also after it was down, and nobody in the channel is pinged") {
  const Scratch scratch;
  const std::string port = std::to_string(free_port());
  const Server server({"--set", "announce.irc=irc://127.0.0.1:" + port + "/#gloam", "--set",
                       "announce.irc_nick=herald"});
  REQUIRE(eventually(
      [&] { return contains(server.log(), "#gloam at 127.0.0.1 will be tried again"); }));
  const Process ircd(
      {"/usr/sbin/ngircd", "-n", "-f",
       scratch.write(
           "ngircd.conf",
           "[Global]\nName = irc.example.org\nInfo = Test\nListen = 127.0.0.1\nPorts = " + port +
               "\nMotdPhrase = Hello\n[Limits]\nMaxPenaltyTime = 0\n[Options]\nDNS = no\nIdent = "
               "no\nPAM = no\n")});
  REQUIRE(eventually([&] { return contains(ircd.output(), "ready"); }));
  Client member({"telnet", "127.0.0.1", port});
  member.await("Escape character").type("NICK grace\rUSER grace 0 * :Grace\r").await("End of MOTD");
  member.type("JOIN #gloam\r").await("End of NAMES");
  member.resize({200, 50});
  create_tournament(server, cup_rules("cup", "title = 'For Grace'"));
  member.await_that(
      "the news", [&](const std::string&) { return contains(member.transcript(), "has opened"); });
  CHECK_THAT(member.transcript(),
             Catch::Contains(":herald!") &&
                 Catch::Contains("PRIVMSG #gloam :The tournament For G\u200brace has opened"));
}

TEST_CASE("a forgotten password is reset by a code from the operator's mail server") {
  const std::string address = "127.0.0.1:" + std::to_string(free_port());
  const Process mail({"/usr/bin/python3", "-u", "-m", "aiosmtpd", "-n", "-d", "-l", address});
  REQUIRE(eventually([&] { return contains(mail.errors(), "listening"); }));
  const Server server(
      {"--set", "email.server=smtp://" + address, "--set", "email.from=gloam@example.org"});
  server.add_password_player("ada");
  Client owner = server.lobby();
  owner.await("Register")
      .type("lada\rsecret\r")
      .await("Logged in as ada")
      .type("aEsecret\rada at home\r")
      .await("looks like");
  owner.type("ada@example.org\r").await("email address is saved");

  Client visitor = server.lobby();
  visitor.await("Email me a code")
      .type("Enobody\r")
      .await("If that account has an address")
      .type("EADA\r");
  REQUIRE(eventually([&] { return contains(mail.output(), "END MESSAGE"); }));
  const std::string letter = mail.output();
  CHECK_THAT(letter, Catch::Contains("To: ada@example.org"));
  const std::string code = letter.substr(letter.find("\n    ") + 5, 23);
  visitor.type("fada\r" + code + "\rbetter one\rbetter one\r").await("Your password is changed");
  server.lobby()
      .await("Register")
      .type("fada\r" + code + "\rthird one\rthird one\r")
      .await("do not match");
}

}  // namespace gloam::test
