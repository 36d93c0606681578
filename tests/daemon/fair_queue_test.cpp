#include "daemon/base/scheduling/fair_queue.hpp"

#include <catch2/catch.hpp>

#include "daemon/limits/loop_share.hpp"

namespace gloam::daemon {
namespace {

using namespace std::chrono_literals;

Requester client_at(const std::string& address, const std::string& account = "") {
  return {.peer = Peer::parse(address), .account = account};
}

struct QueueOfJobs {
  FairQueue::JobId add(const Requester& requester, bool is_spared = false) {
    REQUIRE(queue.add(++last_id, requester, is_spared, now));
    return last_id;
  }

  FairQueue::JobId run_next(std::chrono::milliseconds time = 50ms) {
    const FairQueue::JobId id = queue.start_next(now).value();
    queue.finish(id, now += time);
    return id;
  }

  FairQueue queue{{.slots = 2, .most_waiting = 8, .most_waiting_for_one = 5}};
  FairQueue::Clock::time_point now = FairQueue::Clock::now();
  FairQueue::JobId last_id = 0;
};

}  // namespace

TEST_CASE_METHOD(QueueOfJobs, "a newcomer's job passes those of whoever has had work done") {
  const auto [heavy, relative] =
      GENERATE(std::pair(client_at("192.0.2.1"), client_at("192.0.2.1", "bob")),
               std::pair(client_at("192.0.2.1", "eve"), client_at("192.0.2.2", "eve")),
               std::pair(client_at("2001:db8:1:1::1"), client_at("2001:db8:1:2::1")));
  add(heavy);
  const auto second = add(relative);
  run_next();
  const auto newcomers = add(client_at("198.51.100.1"));
  CHECK(run_next() == newcomers);
  CHECK(run_next() == second);
}

TEST_CASE_METHOD(QueueOfJobs,
                 "a login passes a crowd of guesses however often its name has logged in") {
  const auto try_from = [&](int host, const std::string& name) {
    return add({.peer = Peer::parse("192.0.2." + std::to_string(host)), .guessed_name = name});
  };
  try_from(1, "bob");
  run_next(10s);
  for (int host = 2; host < 6; ++host) {
    try_from(host, "ada");
  }
  const auto bobs = try_from(9, "bob");
  CHECK(run_next() == bobs);
}

TEST_CASE_METHOD(QueueOfJobs, "a debt is forgiven in time") {
  add(client_at("192.0.2.1"));
  run_next(1s);
  now += 21s;
  const auto first = add(client_at("192.0.2.1"));
  add(client_at("192.0.2.2"));
  CHECK(run_next() == first);
}

TEST_CASE_METHOD(QueueOfJobs, "one client gets half of the slots even when a turn is slow") {
  const auto first = add(client_at("192.0.2.1"));
  add(client_at("192.0.2.1"));
  CHECK(queue.start_next(now) == first);
  CHECK_FALSE(queue.start_next(now));
  const auto others = add(client_at("192.0.2.2"));
  const auto thirds = add(client_at("192.0.2.3"));
  CHECK(queue.start_next(now) == others);
  CHECK_FALSE(queue.start_next(now));
  queue.free_slot(first);
  CHECK(queue.start_next(now) == thirds);
  queue.finish(others, now);
  CHECK_FALSE(queue.start_next(now));
}

TEST_CASE_METHOD(QueueOfJobs, "a full queue turns out the heaviest client and not the newest") {
  FairQueue::JobId heavys = 0;
  for (int count = 0; count < 5; ++count) {
    heavys = add(client_at("192.0.2.1", "eve"));
  }
  CHECK_FALSE(queue.add(100, client_at("192.0.2.1"), false, now));
  CHECK_FALSE(queue.add(100, client_at("192.0.2.9", "eve"), false, now));
  for (const char* const address : {"192.0.2.2", "192.0.2.3", "192.0.2.4"}) {
    add(client_at(address));
  }
  CHECK_FALSE(queue.take_surplus(now));
  CHECK_FALSE(queue.load(2s, now).is_saturated);
  add(client_at("192.0.2.5"));
  CHECK(queue.take_surplus(now) == heavys);
  const Load load = queue.load(2s, now);
  CHECK(load.is_saturated);
  CHECK(load.address == "192.0.2.1");
  CHECK(load.player == "eve");
}

TEST_CASE_METHOD(QueueOfJobs, "a job whose client has gone is never started") {
  std::stop_source client;
  const auto id = add({.peer = Peer::parse("192.0.2.1"), .gone = client.get_token()});
  CHECK(queue.take_abandoned().empty());
  client.request_stop();
  CHECK(queue.take_abandoned() == std::vector{id});
  CHECK_FALSE(queue.start_next(now));
}

TEST_CASE("an address gets a twentieth of the loop after its first tenth of a second") {
  LoopShare share;
  const auto now = LoopShare::Clock::now();
  share.spend(100ms, now);
  CHECK(share.wait(now) == 0ms);
  share.spend(10ms, now);
  CHECK(share.wait(now) == 200ms);
  CHECK(share.wait(now + 200ms) == 0ms);
}

}  // namespace gloam::daemon
