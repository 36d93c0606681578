#pragma once

#include <deque>
#include <functional>
#include <queue>
#include <random>

#include "daemon/base/system/descriptor.hpp"
#include "ops/bench/clients/async_ssh_client.hpp"
#include "ops/bench/fixtures/timings.hpp"
#include "ops/bench/load/typist.hpp"

namespace gloam::ops {

struct Pace {
  double keys_per_second = 2;
  /// If set, gaps are log-normal, as a person's are. Otherwise they are within a fifth of the mean.
  bool is_human = false;
  /// Set it for a game in which a key may have no answer. Such a key is left out and delays no
  /// other, and a key is timed from its sending unless it had to wait for the one before.
  bool forgives_silence = false;
};

struct SwarmStats {
  static constexpr std::chrono::milliseconds in_time{25};

  /// The time from when a key was due to the first byte of its answer, or until it was given up.
  Timings keys;
  /// The time from when a key was due until the swarm sent it.
  Timings own_delays;
  Timings logins;
  double answered = 0;
  double answered_in_time = 0;
  double unanswered = 0;
  double player_bytes = 0;
  /// Frames that arrive together count as one.
  double frames = 0;
  double watchers_served = 0;
  double games_ended = 0;
  double drops = 0;
  /// Refused logins and lost connections.
  double failures = 0;
  std::string last_failure;
};

/// Players and watchers, each on an SSH connection of its own, all driven by the calling thread.
/// A disconnected member logs in again. A player has one key under way at a time, but the schedule
/// never waits for an answer, so a slow server makes the following keys late too.
class Swarm {
 public:
  using Clock = Timings::Clock;

  /// The key must outlast the swarm.
  Swarm(int port, const daemon::SshKey& key, std::size_t logins_at_once = 32);

  void add_player(std::unique_ptr<Typist> typist);
  /// The watcher is a visitor. Players are numbered from 0.
  void add_watcher(std::size_t player);
  std::size_t player_count() const { return players_.size(); }
  std::size_t watcher_count() const { return members_.size() - players_.size(); }

  /// Counts the players whom the server has told to wait.
  std::size_t waiting_count() const;
  /// Returns when all see their screens. Throws if logins keep failing or stall.
  void settle();
  /// Returns when the keys that fell due in that time are answered or given up. A short run on a
  /// slow machine is repeated until it has measured something.
  void play(
      Clock::duration length, const Pace& pace, const std::function<void()>& each_second = [] {});

  /// These take effect in place of the player's next key.
  void drop_connection(std::size_t player) {
    members_[players_.at(player)].next_action = NextAction::drop;
  }
  void give_up_game(std::size_t player) {
    members_[players_.at(player)].next_action = NextAction::give_up;
  }
  /// A random watcher disconnects, and comes back to watch that player.
  void move_a_watcher(std::size_t player);

  SwarmStats take_stats();

 private:
  enum class Phase { away, queued, arriving, waiting, present, leaving };
  enum class NextAction { play, drop, give_up };

  struct Member {
    std::size_t index = 0;
    /// Null for a watcher.
    std::unique_ptr<Typist> typist;
    std::size_t watched = 0;
    std::unique_ptr<AsyncSshClient> client;
    std::uint32_t awaited_events = 0;
    Phase phase = Phase::away;
    Clock::time_point phase_start;
    LoginPlan login_plan;
    std::string seen;
    NextAction next_action = NextAction::play;
    /// When the next key, or the one under way, is due.
    std::optional<Clock::time_point> due;
    std::optional<Clock::time_point> sent;
    bool was_held_up = false;
    bool has_had_frame = false;
  };
  using DueKey = std::pair<Clock::time_point, std::size_t>;

  // swarm.cpp: the loop and the connections.
  void poll_once();
  void sweep();
  /// Runs the action, then handles any output, or the loss of the connection.
  void run_action(Member& member, const std::function<void()>& action);
  void enter(Member& member, Phase phase);
  void connect_member(Member& member);
  void take_output(Member& member);
  void listen(Member& member);
  void disconnect(Member& member);
  void fail(Member& member, const std::string& cause);

  // swarm_keys.cpp: the schedule.
  void play_once(Clock::duration length, const Pace& pace,
                 const std::function<void()>& each_second);
  Clock::duration draw_gap();
  void schedule(Member& member, std::optional<Clock::time_point> due);
  void schedule_first_key(Member& member);
  void type(Member& member);
  void note_answer(Member& member);
  void give_up_key(Member& member);

  int port_;
  const daemon::SshKey& key_;
  std::size_t logins_at_once_;
  daemon::Descriptor poller_;
  std::deque<Member> members_;
  std::vector<std::size_t> players_;
  std::deque<std::size_t> login_queue_;
  std::size_t arriving_count_ = 0;
  std::size_t present_count_ = 0;
  std::size_t due_count_ = 0;
  std::priority_queue<DueKey, std::vector<DueKey>, std::greater<>> due_keys_;
  Pace pace_;
  Clock::time_point play_end_;
  Clock::time_point next_sweep_;
  std::mt19937 random_;
  SwarmStats stats_;
};

}  // namespace gloam::ops
