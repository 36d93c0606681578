#pragma once

#include <atomic>
#include <map>
#include <memory>

#include "sql/connection/connection.hpp"
#include "tests/chaos/run/deployment.hpp"
#include "tests/chaos/run/diary.hpp"
#include "tests/chaos/run/ssh_terminal.hpp"
#include "tests/chaos/run/user_thread.hpp"

namespace gloam::chaos {

/// A player on a thread of its own, who plays ranked games one after another and reconnects to
/// either node when its connection drops or hangs. It reads the seed from the database to predict
/// every screen, and the log to find its place after a reconnection.
class Bot {
 public:
  /// An entrant plays in whichever tournament is running.
  Bot(const Deployment& deployment, std::size_t number, std::uint32_t seed, bool is_entrant);

  const std::string& name() const { return name_; }

  /// Makes the bot disconnect while its next keys are under way.
  void cut_connection() { ++cuts_due_; }
  /// Makes the bot hurry to the end of its game, on the node of its own number, and stop. An
  /// entrant leaves its game for the tournament's close to end.
  void finish() { is_finishing_ = true; }
  bool has_stopped() const { return thread_.has_stopped(); }
  /// Counts how often the bot has seen the result of its keys.
  int answers() const { return answers_; }

  struct Observations {
    std::vector<Diary> diaries;
    int reconnections = 0;
    /// This is empty unless the bot could not finish.
    std::string trouble;
  };
  /// Stops the bot, and returns what it saw.
  Observations stop_and_report();

 private:
  struct Game {
    Script script;
    Diary diary;
    std::size_t place = 0;
  };

  void play(const std::stop_token& stop);
  /// Returns no words if there is nothing to play just now.
  test::Words next_command();
  void play_sitting(const std::stop_token& stop, SshTerminal& line);
  Game* recognise(const std::string& screen);
  bool play_burst(SshTerminal& line, Game& game);
  void await_receipt(SshTerminal& line, Game& game);
  static void note_sighting(Game& game, const std::string& screen);

  const Deployment& deployment_;
  std::size_t number_;
  bool is_entrant_;
  std::string name_;
  Dice dice_;
  sql::Connection database_;
  /// The key is a game's action key, since a database that lost a game could reuse its id.
  std::map<protocol::Bytes32, Game> games_;
  Milliseconds patience_{};
  int failed_sittings_ = 0;
  int reconnections_ = 0;
  bool has_finished_ = false;
  std::string last_screen_;
  std::atomic<int> cuts_due_ = 0;
  std::atomic<int> answers_ = 0;
  std::atomic<bool> is_finishing_ = false;
  UserThread thread_;
};

}  // namespace gloam::chaos
