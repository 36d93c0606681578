#include "ops/bench/load/swarm.hpp"

#include <fmt/core.h>
#include <sys/epoll.h>

#include <algorithm>
#include <array>

#include "daemon/base/system/text.hpp"

namespace gloam::ops {
namespace {

constexpr std::chrono::milliseconds sweep_period{50};
constexpr std::chrono::seconds login_patience{120};

}  // namespace

Swarm::Swarm(int port, const daemon::SshKey& key, std::size_t logins_at_once)
    : port_(port),
      key_(key),
      logins_at_once_(logins_at_once),
      poller_(daemon::checked(epoll_create1(EPOLL_CLOEXEC), "cannot make a poller")) {
  daemon::raise_descriptor_limit();
}

void Swarm::add_player(std::unique_ptr<Typist> typist) {
  players_.push_back(members_.size());
  members_.push_back({.index = members_.size(), .typist = std::move(typist)});
}

void Swarm::add_watcher(std::size_t player) {
  members_.push_back({.index = members_.size(), .watched = players_.at(player)});
}

void Swarm::move_a_watcher(std::size_t player) {
  while (watcher_count() > 0) {
    if (Member& member = members_[random_() % members_.size()]; !member.typist) {
      if (member.phase == Phase::present) {
        disconnect(member);
        member.watched = players_.at(player);
      }
      return;
    }
  }
}

std::size_t Swarm::waiting_count() const {
  return std::ranges::count(members_, Phase::waiting, &Member::phase);
}

SwarmStats Swarm::take_stats() {
  for (Member& member : members_) {
    stats_.watchers_served += std::exchange(member.has_had_frame, false) ? 1 : 0;
  }
  return std::exchange(stats_, {});
}

void Swarm::settle() {
  const double most_failures = stats_.failures + 5 + static_cast<double>(members_.size()) / 10;
  std::size_t most_present = present_count_;
  auto last_progress = Clock::now();
  next_sweep_ = {};
  while (present_count_ < members_.size()) {
    poll_once();
    if (present_count_ > most_present) {
      most_present = present_count_;
      last_progress = Clock::now();
    }
    if (stats_.failures > most_failures ||
        Clock::now() > last_progress + login_patience + std::chrono::seconds(1)) {
      throw std::runtime_error(fmt::format("only {} of {} clients got their screens: {}",
                                           present_count_, members_.size(), stats_.last_failure));
    }
  }
}

// Output is read first, so that what arrived before a key is not mistaken for its answer.
void Swarm::poll_once() {
  const auto wake = due_keys_.empty() ? next_sweep_ : std::min(next_sweep_, due_keys_.top().first);
  const timespec patience{.tv_nsec =
                              std::chrono::nanoseconds(std::max(wake - Clock::now(), {})).count()};
  std::array<epoll_event, 256> ready;
  const int count = epoll_pwait2(poller_.get(), ready.data(), ready.size(), &patience, nullptr);
  if (count < 0 && errno != EINTR) {
    daemon::throw_errno("cannot wait for the server");
  }
  for (const epoll_event& event : std::span(ready).first(std::max(count, 0))) {
    if (Member& member = members_[event.data.u64]; member.client) {
      run_action(member, [&] { member.client->advance(); });
    }
  }
  const auto now = Clock::now();
  while (!due_keys_.empty() && due_keys_.top().first <= now) {
    const auto [due, index] = due_keys_.top();
    due_keys_.pop();
    if (Member& member = members_[index]; member.due == due && !member.sent) {
      run_action(member, [&] { type(member); });
    }
  }
  if (now >= next_sweep_) {
    next_sweep_ = now + sweep_period;
    sweep();
  }
  while (!login_queue_.empty() && arriving_count_ < logins_at_once_) {
    Member& member = members_[login_queue_.front()];
    login_queue_.pop_front();
    run_action(member, [&] { connect_member(member); });
  }
}

void Swarm::sweep() {
  const auto now = Clock::now();
  const std::chrono::seconds key_patience(pace_.forgives_silence ? 1 : 10);
  for (Member& member : members_) {
    if (member.sent && now > *member.sent + key_patience) {
      give_up_key(member);
    } else if (member.phase == Phase::away && now >= member.phase_start &&
               (member.typist || members_[member.watched].phase == Phase::present)) {
      enter(member, Phase::queued);
      login_queue_.push_back(member.index);
    } else if ((member.phase == Phase::arriving || member.phase == Phase::leaving) &&
               now > member.phase_start + login_patience) {
      fail(member, "the server took too long");
    }
  }
}

void Swarm::run_action(Member& member, const std::function<void()>& action) {
  try {
    action();
    if (member.client) {
      take_output(member);
      listen(member);
    }
  } catch (const std::runtime_error& error) {
    if (member.phase == Phase::leaving) {
      ++stats_.games_ended;
      disconnect(member);
    } else {
      fail(member, error.what());
    }
  }
}

void Swarm::enter(Member& member, Phase phase) {
  const Phase before = std::exchange(member.phase, phase);
  member.phase_start = Clock::now();
  arriving_count_ += (phase == Phase::arriving ? 1 : 0) - (before == Phase::arriving ? 1 : 0);
  present_count_ += (phase == Phase::present ? 1 : 0) - (before == Phase::present ? 1 : 0);
  if (!member.typist || before != Phase::present) {
    return;
  }
  // Watchers stay through a dropped connection, but do not follow a player to the next game.
  for (Member& other : members_) {
    if (other.client && !other.typist && other.watched == member.index &&
        (phase == Phase::leaving || other.phase == Phase::arriving)) {
      disconnect(other);
    }
  }
}

void Swarm::connect_member(Member& member) {
  if (member.typist) {
    member.login_plan = member.typist->login_plan();
  } else if (const Member& player = members_[member.watched]; player.phase == Phase::present) {
    member.login_plan = {
        .name = "play", .command = "watch " + player.login_plan.name, .mark = "LIVE"};
  } else {
    enter(member, Phase::away);
    return;
  }
  enter(member, Phase::arriving);
  member.client = std::make_unique<AsyncSshClient>(port_, member.login_plan.name, key_,
                                                   member.login_plan.command);
}

void Swarm::take_output(Member& member) {
  const std::string bytes = member.client->take_received();
  if (bytes.empty()) {
    return;
  }
  if (member.typist) {
    member.typist->see(bytes);
  }
  if (member.phase == Phase::present && member.typist) {
    stats_.player_bytes += static_cast<double>(bytes.size());
    note_answer(member);
  } else if (member.phase == Phase::present) {
    ++stats_.frames;
    member.has_had_frame = true;
  } else if (member.phase == Phase::arriving || member.phase == Phase::waiting) {
    member.seen += bytes;
    LoginPlan& login_plan = member.login_plan;
    if (member.seen.find(login_plan.mark) != std::string::npos) {
      stats_.logins.add_since(member.phase_start);
      member.seen = std::string();
      enter(member, Phase::present);
      schedule_first_key(member);
    } else if (!login_plan.reply.empty() &&
               member.seen.find(login_plan.prompt) != std::string::npos) {
      member.client->send(std::exchange(login_plan.reply, {}));
      take_output(member);
    } else if (member.phase == Phase::arriving && member.seen.find("Please") != std::string::npos) {
      enter(member, Phase::waiting);
    }
  }
}

void Swarm::listen(Member& member) {
  const std::uint32_t events = member.client->wants_to_write() ? EPOLLIN | EPOLLOUT : EPOLLIN;
  if (const std::uint32_t before = std::exchange(member.awaited_events, events); before != events) {
    epoll_event interest{.events = events, .data = {.u64 = member.index}};
    daemon::checked(epoll_ctl(poller_.get(), before == 0 ? EPOLL_CTL_ADD : EPOLL_CTL_MOD,
                              member.client->descriptor(), &interest),
                    "cannot listen to a connection");
  }
}

void Swarm::disconnect(Member& member) {
  member.client.reset();
  member.awaited_events = 0;
  member.seen.clear();
  schedule(member, std::nullopt);
  enter(member, Phase::away);
}

void Swarm::fail(Member& member, const std::string& cause) {
  constexpr std::size_t most_quoted_bytes = 160;
  const std::string said = member.client ? member.seen + member.client->take_received() : "";
  ++stats_.failures;
  stats_.last_failure = cause;
  if (!said.empty()) {
    stats_.last_failure +=
        ", after: " +
        daemon::printable(said.substr(said.size() - std::min(said.size(), most_quoted_bytes)));
  }
  if (member.due && *member.due <= Clock::now()) {
    give_up_key(member);
  }
  disconnect(member);
  member.phase_start += std::chrono::seconds(1);  // It tries again after a second.
}

}  // namespace gloam::ops
