#include "tests/chaos/run/guest_bot.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace gloam::chaos {
namespace {

/// Returns the last count on the screen, or -1.
int count_on(const std::string& screen) {
  const std::size_t start = screen.rfind('<');
  const std::size_t end = screen.find('>', start);
  return static_cast<int>(
      end == std::string::npos
          ? -1
          : protocol::parse_integer(screen.substr(start + 1, end - start - 1)).value_or(-1));
}

}  // namespace

GuestBot::GuestBot(const Deployment& deployment, Kind kind, std::uint32_t seed)
    : deployment_(deployment),
      roams_(kind != Kind::stayer),
      name_(kind == Kind::hacker ? "hacker"
            : roams_             ? "roamer"
                                 : "stayer"),
      dice_(seed) {
  deployment.add_player(name_);
  thread_.start([this, kind](const std::stop_token& stop) {
    kind == Kind::hacker ? play_nethack(stop) : play(stop);
  });
}

std::string GuestBot::stop() {
  const bool is_stuck = is_finishing_ && !has_stopped();
  const std::string trouble = thread_.stop();
  return trouble.empty() && is_stuck && line_ ? "it last saw\n" + line_->screen() : trouble;
}

void GuestBot::play(const std::stop_token& stop) {
  using namespace std::chrono_literals;
  using test::operator+;
  for (bool is_last = false; !stop.stop_requested(); std::this_thread::sleep_for(200ms)) {
    const int port = deployment_.port_of(roams_ ? dice_.below(Deployment::node_count) : 0);
    if (port == 0) {
      continue;
    }
    SshTerminal& line = line_.emplace(deployment_.ssh(name_, port) + test::Words{"play", "count"});
    const auto has_count = [](const std::string& screen) { return count_on(screen) >= 0; };
    while (!line.await(100ms, has_count) && !line.is_closed() && !stop.stop_requested()) {
    }
    if (!has_count(line.screen())) {
      continue;
    }
    // The wait may have begun on an earlier connection, and a sitting may have begun unseen.
    known_.may_have_lost_sitting = roams_ && Clock::now() - last_seen_at_ >= 10s;
    known_.found = count_on(line.screen());
    resumptions_.push_back(known_);
    known_.last_shown = known_.found;
    if (is_last) {
      return;
    }
    is_last = play_sitting(line) && is_finishing_;
  }
}

bool GuestBot::play_sitting(SshTerminal& line) {
  using namespace std::chrono_literals;
  last_seen_at_ = Clock::now();
  for (std::uint32_t moves = 1 + dice_.below(12); moves > 0; --moves) {
    const int number = ++known_.last_typed;
    // Ctrl-U clears what a dropped connection may have left typed.
    line.type(fmt::format("\x15{}\r", number));
    if (!line.await(3s, [&](const std::string& screen) { return count_on(screen) == number; })) {
      return false;
    }
    known_.last_shown = number;
    last_seen_at_ = Clock::now();
    ++answers_;
    std::this_thread::sleep_for(dice_.between(0ms, 200ms));
  }
  if (!is_finishing_ && dice_.below(3) == 0) {
    return false;
  }
  line.type("quit\r");
  line.await(5s, [](const std::string&) { return false; });
  const bool is_stored = line.is_closed() && test::contains(line.screen(), "has ended.\n");
  known_.last_stored = is_stored ? known_.last_shown : known_.last_stored;
  return is_stored;
}

Problems check_resumptions(const std::vector<Resumption>& resumptions) {
  Problems problems;
  for (const Resumption& each : resumptions) {
    const int least = each.may_have_lost_sitting ? each.last_stored : each.last_shown;
    if (each.found < least) {
      problems.push_back(fmt::format("a guest game went back from {} to {}", least, each.found));
    } else if (each.found > each.last_typed) {
      problems.push_back(fmt::format("a guest game has {}, which was never typed", each.found));
    }
  }
  return problems;
}

}  // namespace gloam::chaos
