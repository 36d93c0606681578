#include <sys/prctl.h>

#include <cmath>

#include "ops/bench/load/swarm.hpp"

namespace gloam::ops {

void Swarm::play(Clock::duration length, const Pace& pace,
                 const std::function<void()>& each_second) {
  const auto has_samples = [this] {
    return stats_.answered > 0 && (watcher_count() == 0 || stats_.frames > 0);
  };
  const auto last_try = Clock::now() + std::chrono::minutes(1);
  do {
    play_once(length, pace, each_second);
  } while (!has_samples() && Clock::now() < last_try);
}

void Swarm::play_once(Clock::duration length, const Pace& pace,
                      const std::function<void()>& each_second) {
  constexpr std::chrono::seconds grace{2};
  // By default the kernel may wake a sleeper 50 microseconds late.
  prctl(PR_SET_TIMERSLACK, 1);
  pace_ = pace;
  play_end_ = Clock::now() + length;
  for (Member& member : members_) {
    schedule_first_key(member);
  }
  auto next_second = play_end_ - length;
  while (Clock::now() < play_end_ + (due_count_ > 0 ? grace : Clock::duration())) {
    if (next_second < play_end_ && next_second <= Clock::now()) {
      next_second += std::chrono::seconds(1);
      each_second();
    }
    poll_once();
  }
  for (Member& member : members_) {
    while (member.due) {
      give_up_key(member);
    }
  }
  due_keys_ = {};
  prctl(PR_SET_TIMERSLACK, 0);
}

Swarm::Clock::duration Swarm::draw_gap() {
  constexpr double spread = 0.8;
  const double share = pace_.is_human
                           ? std::lognormal_distribution(-spread * spread / 2, spread)(random_)
                           : std::uniform_real_distribution(0.8, 1.2)(random_);
  return std::chrono::duration_cast<Clock::duration>(
      std::chrono::duration<double>(share / pace_.keys_per_second));
}

void Swarm::schedule(Member& member, std::optional<Clock::time_point> due) {
  due_count_ -= member.due ? 1 : 0;
  member.sent.reset();
  member.due.reset();
  if (due && *due < play_end_) {
    member.due = due;
    member.was_held_up = *due < Clock::now();
    due_keys_.emplace(*due, member.index);
    ++due_count_;
  }
}

void Swarm::schedule_first_key(Member& member) {
  if (member.typist && member.phase == Phase::present) {
    const double phase = std::uniform_real_distribution()(random_);
    schedule(member,
             Clock::now() + std::chrono::duration_cast<Clock::duration>(draw_gap() * phase));
  }
}

void Swarm::type(Member& member) {
  if (member.next_action == NextAction::drop) {
    member.next_action = NextAction::play;
    ++stats_.drops;
    disconnect(member);
    return;
  }
  const auto key =
      member.next_action == NextAction::give_up ? std::nullopt : member.typist->next_key();
  if (!key) {
    member.next_action = NextAction::play;
    schedule(member, std::nullopt);
    enter(member, Phase::leaving);
    if (const std::string ending = member.typist->end_game(); !ending.empty()) {
      member.client->send(ending);
    } else {
      disconnect(member);
    }
    return;
  }
  if (!member.was_held_up) {
    stats_.own_delays.add_since(*member.due);
  }
  member.sent = Clock::now();
  member.client->send(*key);
}

void Swarm::note_answer(Member& member) {
  if (!member.sent) {
    return;
  }
  const auto start = pace_.forgives_silence && !member.was_held_up ? *member.sent : *member.due;
  stats_.keys.add_since(start);
  ++stats_.answered;
  stats_.answered_in_time += Clock::now() - start <= SwarmStats::in_time ? 1 : 0;
  schedule(member, *member.due + draw_gap());
}

void Swarm::give_up_key(Member& member) {
  ++stats_.unanswered;
  if (pace_.forgives_silence) {
    schedule(member, Clock::now() + draw_gap());
  } else {
    stats_.keys.add_since(*member.due);
    schedule(member, *member.due + draw_gap());
  }
}

}  // namespace gloam::ops
